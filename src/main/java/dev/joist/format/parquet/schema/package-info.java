/** Parquet's footer and schema, to and from Joist's types. */
@Internal
package dev.joist.format.parquet.schema;

import org.apache.beam.sdk.annotations.Internal;
