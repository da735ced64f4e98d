/**
 * Matching by likeness. A {@link dev.joist.kernel.similar.Survey} counts terms and fits a model, a
 * {@link dev.joist.kernel.similar.Judge} gives each left row a verdict, and a {@link
 * dev.joist.kernel.similar.VerdictWriter} hands the rows on.
 *
 * <p>No score may depend on the machine, the order of the rows or the number of shards. So all
 * counts are global, functions are those of {@link StrictMath}, and hashes of values break ties.
 */
@Internal
package dev.joist.kernel.similar;

import org.apache.beam.sdk.annotations.Internal;
