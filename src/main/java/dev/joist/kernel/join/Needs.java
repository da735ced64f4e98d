package dev.joist.kernel.join;

import dev.joist.job.Side;
import java.io.Serializable;
import java.util.Set;

/**
 * What a join algorithm requires of a plan. The planner's rules know nothing else about it.
 *
 * @param mayBuild the sides that may be the build side, which any number of tasks can then probe.
 *     It is empty if one task must see all the rows of a key.
 * @param holdsBothSides whether the left's rows of a partition take memory too
 * @param keysDecide whether all the rows of a key match each other, so that counting keys counts
 *     the join
 * @param mayFilter whether a row whose key the other side lacks needs no matcher, so that a Bloom
 *     filter may complete it
 * @param pairsInOrder whether it makes a left row's pairs in the right's order
 * @param cutsByValue whether it has {@link ValueCuts}, so that a join with no key can be shared out
 * @param bytesPerRow the memory that a held row takes, beyond what it would in a hash table
 */
public record Needs(
    Set<Side> mayBuild,
    boolean holdsBothSides,
    boolean keysDecide,
    boolean mayFilter,
    boolean pairsInOrder,
    boolean cutsByValue,
    int bytesPerRow)
    implements Serializable {
  /** Returns whether a row's partners depend on the other rows of its key, on both sides. */
  public boolean wholeKeys() {
    return mayBuild.isEmpty();
  }
}
