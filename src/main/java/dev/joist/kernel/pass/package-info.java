/** What rows carry from one pass of a join to the next, and how the passes' rows come together. */
@Internal
package dev.joist.kernel.pass;

import org.apache.beam.sdk.annotations.Internal;
