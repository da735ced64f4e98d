/** Finds the columns by which two inputs link up, from their samples. */
@Internal
package dev.joist.kernel.link;

import org.apache.beam.sdk.annotations.Internal;
