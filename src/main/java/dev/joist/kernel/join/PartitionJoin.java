package dev.joist.kernel.join;

import dev.joist.job.Side;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.Slice;
import dev.joist.kernel.row.SliceReader;
import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Joins partitions in bounded memory, with the smaller side as the build side. If even that is too
 * large, both sides are partitioned again until each part fits or has only one key, which needs no
 * index. So the time is about n log n, plus the output.
 */
public final class PartitionJoin implements PartitionJoiner {
  private final Needs needs;
  private final JoinCondition condition;
  private final MatchConsumer out;
  private final long maxBuildBytes;
  private final Supplier<Spill> spills;
  private final @Nullable WholeKeyJoin wholeKeys;
  private final Bytes buffer = new Bytes();
  private @Nullable BuildSide built;
  private Side builtSide = Side.RIGHT;

  public PartitionJoin(
      JoinCondition condition, MatchConsumer out, long maxBuildBytes, Supplier<Spill> spills) {
    this(condition, out, maxBuildBytes, spills, null);
  }

  /**
   * Creates a join that only partitions, and delegates matching to {@code wholeKeys}. It is for
   * algorithms that need {@link Needs#wholeKeys}.
   */
  public PartitionJoin(
      JoinCondition condition,
      MatchConsumer out,
      long maxBuildBytes,
      Supplier<Spill> spills,
      @Nullable WholeKeyJoin wholeKeys) {
    this.wholeKeys = wholeKeys;
    needs = condition.needs();
    this.condition = condition;
    this.out = out;
    this.maxBuildBytes = maxBuildBytes;
    this.spills = spills;
  }

  /**
   * Returns a join that builds the right wherever that fits in memory.
   *
   * @param largeKey joins the rows of one key whose right rows do not fit
   */
  public static PartitionJoin buildingRight(
      JoinCondition condition,
      MatchConsumer out,
      long maxBytes,
      Supplier<Spill> spills,
      PartitionJoiner largeKey) {
    PartitionJoin inMemory = new PartitionJoin(condition, out, maxBytes, spills);
    return new PartitionJoin(
        condition,
        out,
        maxBytes,
        spills,
        new WholeKeyJoin() {
          @Override
          public void join(List<Slice> left, List<Slice> right) throws IOException {
            inMemory.joinInMemory(Side.RIGHT, right, left);
          }

          @Override
          public void joinOneKey(List<Slice> left, List<Slice> right) throws IOException {
            if (condition.memoryBytes(right) <= maxBytes) {
              join(left, right);
            } else {
              largeKey.join(left, right);
            }
          }
        });
  }

  /** Joins one partition, whose slices are in file order. */
  @Override
  public void join(List<Slice> left, List<Slice> right) throws IOException {
    join(left, right, 0);
  }

  private void join(List<Slice> left, List<Slice> right, int depth) throws IOException {
    if (wholeKeys != null && !condition.hasKey()) {
      wholeKeys.joinOneKey(left, right);
      return;
    }
    boolean buildRight =
        wholeKeys != null
            ? !needs.holdsBothSides() || condition.memoryBytes(right) >= condition.memoryBytes(left)
            : (!needs.mayBuild().contains(Side.LEFT) && !left.isEmpty())
                || isRightBetterBuilt(left, right);
    Side side = buildRight ? Side.RIGHT : Side.LEFT;
    List<Slice> build = buildRight ? right : left;
    // A single slice came from one task's buffer, so it is known to fit, unless the algorithm adds
    // an index of its own.
    if ((build.size() <= 1 && needs.bytesPerRow() == 0)
        || !condition.hasKey()
        || condition.memoryBytes(build) * (needs.holdsBothSides() ? 2 : 1) <= maxBuildBytes) {
      if (wholeKeys == null) {
        joinInMemory(side, build, buildRight ? left : right);
      } else {
        wholeKeys.join(left, right);
      }
      return;
    }
    try (Spill spill = spills.get()) {
      // If one key fills most of the build side, a row from the middle probably has that key.
      Row likelyHot = condition.layout(side).newRow();
      buffer.clear();
      build.get(build.size() / 2).appendTo(buffer);
      likelyHot.read(buffer.array(), 0);
      likelyHot.read(likelyHot.copy(), 0);
      Repartitioner parts = new Repartitioner(condition, spill, likelyHot, depth, maxBuildBytes);
      List<List<Slice>> lefts = parts.split(Side.LEFT, left, buffer, out);
      List<List<Slice>> rights = parts.split(Side.RIGHT, right, buffer, out);
      spill.finish();
      joinOneKey(lefts.get(Repartitioner.OWN_PART), rights.get(Repartitioner.OWN_PART));
      for (int part = 0; part < Repartitioner.OWN_PART; part++) {
        join(lefts.get(part), rights.get(part), depth + 1);
      }
    }
  }

  /**
   * Builds the smaller side, but favours the right if the order will be restored. Probing with the
   * left leaves the output nearly sorted already.
   */
  private boolean isRightBetterBuilt(List<Slice> left, List<Slice> right) {
    long rightBytes = condition.memoryBytes(right);
    return rightBytes <= condition.memoryBytes(left)
        || (condition.left().keys() == RowLayout.Keys.WITH_ROW_ID
            && rightBytes <= Math.min(maxBuildBytes, 2 * condition.memoryBytes(left)));
  }

  private boolean takesFirstMatch() {
    return condition.selection() instanceof Selection.First;
  }

  /** Joins by building one side, whatever memory that takes. */
  public void joinInMemory(Side side, List<Slice> build, List<Slice> probe) throws IOException {
    if (built == null || builtSide != side) {
      built = condition.newBuildSide(side);
      builtSide = side;
    }
    built.load(build);
    JoinMatcher matcher = built.newMatcher();
    RowBatch batch = condition.layout(side.other()).newBatch();
    RowBatch.Sink probing = rows -> matcher.probe(rows, out);
    Slice.forEach(probe, buffer, encoded -> batch.readAll(encoded, probing));
    matcher.finishBuildSide(out);
  }

  /**
   * Joins rows that all have one key. Every row matches every row of the other side, so the row
   * counts give the match counts.
   */
  private void joinOneKey(List<Slice> left, List<Slice> right) throws IOException {
    SliceReader first = new SliceReader(right, condition.right().newRow());
    if (condition.right().key().cleans() && first.next()) {
      Slice.forEachRow(
          right,
          buffer,
          condition.right().newRow(),
          later -> out.stats().compareSpellings(first.row(), later));
    }
    if (wholeKeys != null) {
      wholeKeys.joinOneKey(left, right);
      return;
    }
    long leftRows = Slice.totalRows(left);
    long rightRows = Slice.totalRows(right);
    long pairs = Math.multiplyExact(leftRows, condition.pairsOf(rightRows));
    Row leftRow = condition.left().newRow();
    Row rightRow = condition.right().newRow();
    boolean skipsPairs = !out.wantsPairs(pairs);
    if (!skipsPairs && pairs > 0) {
      Slice.forEach(
          takesFirstMatch() ? right.subList(0, 1) : right,
          new Bytes(),
          held -> Slice.forEachRow(left, buffer, leftRow, row -> pair(row, held, rightRow)));
    }
    MatchConsumer.Matches matches =
        action -> Slice.forEachRow(right, new Bytes(), rightRow, action);
    Slice.forEachRow(
        left,
        buffer,
        leftRow,
        row -> {
          if (skipsPairs) {
            out.skipPairs(Side.LEFT, row, matches);
          }
          out.complete(Side.LEFT, row, rightRows);
        });
    Slice.forEachRow(right, buffer, rightRow, row -> out.complete(Side.RIGHT, row, leftRows));
  }

  private void pair(Row left, Bytes rights, Row cursor) throws IOException {
    int at = 0;
    do {
      at = cursor.read(rights.array(), at);
      out.pair(left, cursor);
    } while (at < rights.size() && !takesFirstMatch());
  }
}
