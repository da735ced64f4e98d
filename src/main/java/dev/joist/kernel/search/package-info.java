/**
 * Joins that look at each candidate pair: an index lists a left row's candidates, a residual tests
 * them, and a selector takes some.
 */
@Internal
package dev.joist.kernel.search;

import org.apache.beam.sdk.annotations.Internal;
