/** Reads Parquet's row groups, page by page, into columns of values. */
@Internal
package dev.joist.format.parquet.read;

import org.apache.beam.sdk.annotations.Internal;
