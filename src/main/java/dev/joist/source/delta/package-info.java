/** Finds the files of a Delta table, with the Delta Kernel. */
@Internal
package dev.joist.source.delta;

import org.apache.beam.sdk.annotations.Internal;
