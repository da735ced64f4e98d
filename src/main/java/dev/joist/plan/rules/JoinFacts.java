package dev.joist.plan.rules;

import dev.joist.job.Side;
import dev.joist.job.Strategy;
import dev.joist.kernel.join.Needs;
import dev.joist.resources.Partitioning;
import dev.joist.resources.Workers;
import org.jspecify.annotations.Nullable;

/**
 * All that the rules know of one join. Checks are not among it, so asking for one cannot change how
 * the join runs. Nor can a report, unless it lists rows.
 *
 * @param asked the strategy that the user asked for
 * @param needs what its algorithm needs
 * @param hasKey false if any row could match any other
 * @param left the size of its left side
 * @param right the size of its right side
 * @param orderWanted why its rows must be in order, or null if nothing depends on that
 * @param stage whether it is a whole join or a pass
 * @param writesRightAlone whether any output has right rows with no left row
 * @param onlyJoin whether the job has no other join to share the heap with
 * @param workers the runner's workers
 */
public record JoinFacts(
    Strategy asked,
    Needs needs,
    boolean hasKey,
    SideSize left,
    SideSize right,
    @Nullable String orderWanted,
    Stage stage,
    boolean writesRightAlone,
    boolean onlyJoin,
    Workers workers) {
  SideSize side(Side side) {
    return side == Side.LEFT ? left : right;
  }

  /** Returns the memory that the algorithm's indexes take, beyond a hash table's. */
  long indexBytes() {
    return (right.rows() + (needs.holdsBothSides() ? left.rows() : 0)) * needs.bytesPerRow();
  }

  long tableBytes(Side built) {
    return side(built).memoryBytes() + indexBytes();
  }

  /** Returns the partitions for a profile of the keys, which holds both sides and adds variants. */
  public Partitioning keyPartitioning() {
    return workers.partition(
        left.memoryBytes() + right.memoryBytes(), left.encodedBytes(), 2 * right.encodedBytes());
  }

  /** A later step puts the rows of all the passes in order, if that is wanted. */
  public enum Stage {
    WHOLE,
    FIRST_PASS,
    LATER_PASS
  }

  /** Returns these facts for one pass of the join. */
  public JoinFacts ofPass(Needs own, boolean withKey, boolean isFirst) {
    return new JoinFacts(
        asked,
        own,
        withKey,
        isFirst ? left : left.leftOver(),
        isFirst ? right : right.leftOver(),
        null,
        isFirst ? Stage.FIRST_PASS : Stage.LATER_PASS,
        true,
        onlyJoin,
        workers);
  }

  boolean isPass() {
    return stage != Stage.WHOLE;
  }
}
