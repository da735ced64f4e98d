/** Apache Parquet, with loops of Joist's own over the common encodings. */
@Internal
package dev.joist.format.parquet;

import org.apache.beam.sdk.annotations.Internal;
