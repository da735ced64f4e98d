/**
 * The interfaces between a file format and the join. They pass batches of rows, never single rows.
 */
@Internal
package dev.joist.table;

import org.apache.beam.sdk.annotations.Internal;
