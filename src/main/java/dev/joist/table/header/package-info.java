/** Headers of one or more rows, as delimited text and sheets both have them. */
@Internal
package dev.joist.table.header;

import org.apache.beam.sdk.annotations.Internal;
