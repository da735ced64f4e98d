/** The source that lists and opens files, and makes one table of them. */
@Internal
package dev.joist.source.files;

import org.apache.beam.sdk.annotations.Internal;
