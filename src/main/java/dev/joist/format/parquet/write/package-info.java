/** Writes Parquet: row groups in the tasks, and one footer for them all on the driver. */
@Internal
package dev.joist.format.parquet.write;

import org.apache.beam.sdk.annotations.Internal;
