/** What formats share in reading and writing files: text, ZIP archives and reading at positions. */
@Internal
package dev.joist.table.file;

import org.apache.beam.sdk.annotations.Internal;
