/** Reduces the matches of a left row to one partner: the best of them, or their totals. */
@Internal
package dev.joist.kernel.reduce;

import org.apache.beam.sdk.annotations.Internal;
