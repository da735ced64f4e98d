package dev.joist.plan;

import dev.joist.grouping.JoinKinds;
import dev.joist.job.InvalidJobException;
import dev.joist.job.Side;
import dev.joist.job.Step;
import dev.joist.job.Strategy;
import dev.joist.kernel.filter.BloomFilter;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.key.KeyVariants;
import dev.joist.kernel.sort.RowIds;
import dev.joist.physical.JoinDistribution;
import dev.joist.physical.Ordering;
import dev.joist.resources.Partitioning;
import dev.joist.resources.Workers;
import dev.joist.source.InputPlan;
import dev.joist.source.RowsSize;
import dev.joist.words.Phrases;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides, from the sizes of its sides, how one join is distributed and partitioned. */
final class DistributionPlanner {
  /** The rows of a hash table lie in one array. */
  private static final long MAX_BROADCAST_BYTES = 1_500L << 20;

  private static final int PLACE_BYTES_PER_ROW = Long.BYTES;

  /**
   * The memory of a paired row of two bytes, for each of them. No estimate of rows is relied on.
   */
  private static final int MAX_MEMORY_PER_BYTE = 128;

  private final Strategy asked;
  private final Workers workers;
  private final RowsSize right;
  private final boolean onlyJoin;

  private final boolean writesRightAlone;
  private final long leftRows;
  private final long leftBytes;
  private final long leftMemoryBytes;
  private final Side buildSide;
  private final InputPlan buildInput;
  private final RowsSize build;
  private final long extraBytes;
  private final JoinCondition condition;

  /** Whether the rows must be in order: by request, or since a broadcast would have kept it. */
  private final boolean ordered;

  /** Whether one task joins all the rows in memory at once, which keeps their order for nothing. */
  private final boolean inOneTask;

  /**
   * A planner for one join of a job.
   *
   * @param sizes those of all the job's inputs
   */
  DistributionPlanner(
      int number,
      Step step,
      JoinCondition condition,
      List<InputPlan> inputs,
      List<RowsSize> sizes,
      Workers workers,
      boolean keepOrder) {

    writesRightAlone =
        JoinKinds.emitsAlone(step.how(), Side.RIGHT, false) || step.unmatched(Side.RIGHT) != null;
    asked = step.strategy();
    this.workers = workers;
    right = sizes.get(number + 1);
    this.condition = condition;
    extraBytes =
        (right.rows() + (condition.holdsBothSides() ? sizes.get(0).rows() : 0))
            * condition.extraBytesPerRow();
    boolean promisesOrder =
        condition.needsWholeKeys()
            && (asked == Strategy.BROADCAST
                || (asked == Strategy.AUTO
                    && inputs.subList(0, number + 2).stream()
                        .allMatch(input -> input.isSmall(workers))));
    onlyJoin = inputs.size() == 2;
    List<RowsSize> lefts = sizes.subList(0, number + 1);
    leftRows = lefts.get(0).rows();
    leftBytes = lefts.stream().mapToLong(RowsSize::encodedBytes).sum();
    leftMemoryBytes = lefts.stream().mapToLong(RowsSize::memoryBytes).sum();
    // A small right promises the left's order, also if its table then proves too large.
    boolean hasSmallRight =
        asked == Strategy.AUTO
            && !condition.needsWholeKeys()
            && inputs.get(number + 1).isSmall(workers);
    ordered = keepOrder || promisesOrder || hasSmallRight;
    // A partition that turns out too large is cut up, which loses the order of its rows.
    inOneTask =
        promisesOrder
            && !keepOrder
            && number == 0
            && MAX_MEMORY_PER_BYTE * Math.max(leftBytes, right.encodedBytes()) + extraBytes
                <= workers.maxBuildBytes();
    // The size of an earlier result is a guess, so it is never broadcast.
    boolean mayBuildLeft =
        number == 0
            && !keepOrder
            && !step.firstMatch()
            && condition.order() == null
            && !condition.needsWholeKeys()
            && !inputs.get(1).isSmall(workers)
            // Only a table of the right shows that cleaning has merged its keys, which the basic
            // normalizations seldom do.
            && (asked == Strategy.BROADCAST
                || !condition.right().key().cleans()
                || (inputs.get(0).isSmall(workers)
                    && condition.right().key().cleaning().isEmpty()
                    && KeyVariants.BASIC.containsAll(step.normalize())));
    boolean leftIsSmaller = inputs.get(0).isSmall(workers) || leftMemoryBytes < right.memoryBytes();
    buildSide = mayBuildLeft && leftIsSmaller ? Side.LEFT : Side.RIGHT;
    buildInput = inputs.get(buildSide == Side.LEFT ? 0 : number + 1);
    build = buildSide == Side.LEFT ? lefts.get(0) : right;
  }

  private long tableBytes() {
    return build.memoryBytes() + extraBytes;
  }

  JoinDistribution distribution() {
    if (condition.needsWholeKeys() && asked != Strategy.COGROUP) {
      return new JoinDistribution.Shuffle();
    }
    return switch (asked) {
      case SHUFFLE -> new JoinDistribution.Shuffle();
      case COGROUP -> new JoinDistribution.Cogroup();
      case BROADCAST -> {
        if (build.encodedBytes() > MAX_BROADCAST_BYTES) {
          throw new InvalidJobException(
              "Input %s is too large to broadcast, at about %s. Use --strategy auto."
                  .formatted(buildInput.input().name(), Phrases.size(build.dataBytes())));
        }
        yield broadcast(JoinDistribution.IfTooLarge.FAIL);
      }
      case AUTO ->
          isPromised() || isWorthSharing()
              ? broadcast(JoinDistribution.IfTooLarge.SHUFFLE)
              : new JoinDistribution.Shuffle();
    };
  }

  private JoinDistribution broadcast(JoinDistribution.IfTooLarge ifTooLarge) {
    return new JoinDistribution.Broadcast(buildSide, tableBytes(), ifTooLarge);
  }

  /** On one machine a small input is tried, whatever the estimate says, so as to keep the order. */
  private boolean isPromised() {
    return buildInput.isSmall(workers)
        && (!workers.isRemote() || tableBytes() <= workers.maxSharedTableBytes());
  }

  /** One thread builds a shared table, which pays only if there is far more to probe it with. */
  private boolean isWorthSharing() {
    long probeBytes = buildSide == Side.LEFT ? right.memoryBytes() : leftMemoryBytes;
    return buildInput.size().exact()
        && tableBytes() <= workers.worthSharingBytes()
        && build.memoryBytes() <= probeBytes / 3;
  }

  /** Returns the partitions for a shuffle of the rows. */
  Partitioning rowPartitioning() {
    Partitioning rows =
        inOneTask
            ? new Partitioning(1, 1, leftBytes, right.encodedBytes(), 0)
            : workers.partition(
                tableBytes() + (condition.holdsBothSides() ? leftMemoryBytes : 0),
                leftBytes,
                right.encodedBytes());
    // In a chain, the tables and blocks of other joins may be in the heap at the same time.
    return onlyJoin ? rows.withHeapBytes(workers.heldBlocksBytes()) : rows;
  }

  /**
   * Returns the side that has at least twice the other's rows, if a row of it that has no match
   * needs to meet no other row.
   */
  @Nullable Side screenedSide() {
    long fewerRows = Math.min(leftRows, right.rows());
    Side larger = leftRows == fewerRows ? Side.RIGHT : Side.LEFT;
    boolean possible =
        !ordered
            && condition.hasKey()
            && condition.order() == null
            && !condition.needsWholeKeys()
            && (larger == Side.LEFT || !condition.right().key().cleans());
    return possible
            && rowPartitioning().groups() > 1
            && 2 * fewerRows <= Math.max(leftRows, right.rows())
            && BloomFilter.fits(fewerRows, workers.maxFilterBytes())
        ? larger
        : null;
  }

  @Nullable Ordering ordering() {
    if (!ordered || inOneTask) {
      return null;
    }
    long rightBytes = right.encodedBytes();
    // Each left row is taken to have one partner, and half of the right's rows none.
    double leftOutput = leftBytes + (double) leftRows * rightBytes / (right.rows() + 1);
    double rightOutput = writesRightAlone ? rightBytes / 2.0 : 0;
    double leftShare =
        Math.max(1 / 64.0, Math.min(63 / 64.0, leftOutput / (leftOutput + rightOutput + 1)));
    long outputBytes = (long) (leftOutput + rightOutput) + PLACE_BYTES_PER_ROW * leftRows;
    return new Ordering(
        workers.partitionByRowId(outputBytes),
        leftRows,
        right.rows(),
        (long) (leftShare * (1L << RowIds.BITS)),
        writesRightAlone || !makesPairsInOrder());
  }

  /** A hash join makes a left row's pairs in the right's order, which a stable sort keeps. */
  private boolean makesPairsInOrder() {
    return asked != Strategy.COGROUP && condition.order() == null && !condition.needsWholeKeys();
  }

  /** Returns the partitions for a profile of the keys, which holds both sides and adds variants. */
  Partitioning keyPartitioning() {
    return workers.partition(
        leftMemoryBytes + right.memoryBytes(), leftBytes, 2 * right.encodedBytes());
  }
}
