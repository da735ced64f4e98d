/**
 * Apache Parquet. Joist has its own code for the common encodings, and uses Parquet's library for
 * the rest.
 */
@Internal
package dev.joist.format.parquet;

import org.apache.beam.sdk.annotations.Internal;
