package dev.joist.kernel.settle;

import dev.joist.job.BadDataException;
import dev.joist.job.Side;
import dev.joist.kernel.join.JoinAlgorithm;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.MatchConsumer;
import dev.joist.kernel.join.Needs;
import dev.joist.kernel.join.PartitionJoin;
import dev.joist.kernel.join.PartitionJoiner;
import dev.joist.kernel.join.Residual;
import dev.joist.kernel.join.Spill;
import dev.joist.kernel.join.WholeKeyJoin;
import dev.joist.kernel.key.KeyLabels;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.pass.Mark;
import dev.joist.kernel.reconcile.NearIndex;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.RowCopy;
import dev.joist.kernel.row.Slice;
import dev.joist.kernel.row.SliceReader;
import dev.joist.kernel.sort.RowSpool;
import dev.joist.kernel.sort.TaskMemory;
import dev.joist.words.Phrases;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.BitSet;
import java.util.List;
import java.util.function.Supplier;

/**
 * Matches a row of either side with several of the other whose amounts add up to its own.
 *
 * @param distances how far from that row the values of each compared cell may be
 * @param maxParts the most rows that may add up to one
 */
public record CombineAlgorithm(List<BigDecimal> distances, Grouping grouping, int maxParts)
    implements JoinAlgorithm {
  /** The most rows that one key may have, since the values of all are held in memory. */
  static final int MAX_ROWS = 1_000_000;

  /** For a row's place in the index, its amount and its group. */
  private static final int BYTES_PER_ROW = 80;

  @Override
  public String name() {
    return "search for sets that add up";
  }

  @Override
  public Needs needs() {
    return Grouping.needs(BYTES_PER_ROW + Long.BYTES * distances.size());
  }

  @Override
  public PartitionJoiner open(
      JoinCondition condition, MatchConsumer out, long maxBytes, Supplier<Spill> spills) {
    TaskMemory memory = new TaskMemory(maxBytes, spills);
    // With less memory than that many rows take, a key that has more is always joined by itself.
    return new PartitionJoin(
        condition,
        out,
        Math.min(maxBytes, (long) MAX_ROWS * BYTES_PER_ROW),
        spills,
        new WholeKeyJoin() {
          @Override
          public void join(List<Slice> left, List<Slice> right) throws IOException {
            combine(new Partition(condition, left, right), out, memory);
          }

          @Override
          public void joinOneKey(List<Slice> left, List<Slice> right) throws IOException {
            if (!left.isEmpty() && !right.isEmpty()) {
              checkSize(condition, left, Slice.totalRows(left) + Slice.totalRows(right));
            }
            join(left, right);
          }
        });
  }

  private static void checkSize(JoinCondition condition, List<Slice> left, long rows)
      throws IOException {
    SliceReader first = new SliceReader(left, condition.left().newRow());
    if (rows > MAX_ROWS && first.next()) {
      throw new BadDataException(
          "--combine would search %s %s, more than the limit of %s. Add a column to --on, or match most rows in an earlier pass."
              .formatted(
                  Phrases.count(rows, "row"),
                  condition.hasKey()
                      ? "with the key " + KeyLabels.key(first.row().label())
                      : "with no key",
                  Phrases.number(MAX_ROWS)));
    }
  }

  private void combine(Partition rows, MatchConsumer out, TaskMemory memory) throws IOException {
    if (rows.left().isEmpty() || rows.right().isEmpty()) {
      for (Side side : Side.values()) {
        rows.forEach(side, (number, row) -> out.complete(side, row, 0));
      }
      return;
    }
    SetSearch sets = search(rows, out, memory);
    BitSet ambiguous = sets.ambiguousGroups();
    out.stats().countEqualled(sets.equalled());
    // The left rows of each group that matches, as a list that begins at its first.
    int[] nextLeft = new int[rows.count(Side.LEFT)];
    try (GroupSort sort = new GroupSort(grouping, rows.condition(), out, memory)) {
      for (Side side : Side.values()) {
        rows.forEach(
            side,
            (number, row) -> {
              int own = sets.number(side, number);
              int group = sets.group(own);
              if (!sets.isInSet(own) && sets.isCrowded(own)) {
                sort.completeCrowded(side, row);
              } else if (!sets.isInSet(own)) {
                out.complete(side, row, 0);
              } else if (side == Side.LEFT) {
                sort.addLeft(group, number, row);
                nextLeft[number] = nextLeft[group];
                nextLeft[group] = number == group ? 0 : number;
              } else if (ambiguous.get(group)) {
                sort.addAlone(group, number, row);
              } else {
                out.complete(side, row, addPairs(sort, group, nextLeft, number, row));
              }
            });
      }
      sort.finish(group -> ambiguous.get(group) ? Mark.Fate.AMBIGUOUS : Mark.Fate.MATCHED);
    }
  }

  /**
   * One side of a set is one row, so a right row is paired with all its left rows. Returns how
   * many.
   */
  private static int addPairs(GroupSort sort, int group, int[] nextLeft, int number, Row row)
      throws IOException {
    int pairs = 0;
    int left = group;
    do {
      sort.addPartner(group, left, number, row);
      pairs++;
      left = nextLeft[left];
    } while (left != 0);
    return pairs;
  }

  private SetSearch search(Partition rows, MatchConsumer out, TaskMemory memory)
      throws IOException {
    if (Slice.totalBytes(rows.left()) + Slice.totalBytes(rows.right()) <= memory.maxBytes() / 4) {
      return new SetSearch(
          new NearIndex(rows.condition(), distances, rows.left(), rows.right(), out.stats()),
          rows.condition(),
          grouping,
          maxParts);
    }
    try (RowSpool lefts = memory.newSpool();
        RowSpool rights = memory.newSpool()) {
      NearIndex index =
          new NearIndex(
              rows.condition(),
              distances,
              valuesOnly(rows, Side.LEFT, lefts),
              valuesOnly(rows, Side.RIGHT, rights),
              out.stats());
      return new SetSearch(index, rows.condition(), grouping, maxParts);
    }
  }

  /**
   * Returns the rows without the cells that are only written, which may be far larger than those
   * that are compared.
   */
  private List<Slice> valuesOnly(Partition rows, Side side, RowSpool into) throws IOException {
    RowLayout layout = rows.condition().layout(side);
    BitSet needed = new BitSet();
    layout.comparedCells().forEach(needed::set);
    needed.set(grouping.amountCell(rows.condition(), side));
    Residual residual = rows.condition().residual();
    if (residual != null) {
      needed.set(residual.cell(side));
    }
    RowCopy copy = new RowCopy(layout.cells().size());
    rows.forEach(side, (number, row) -> into.add(copy.withOnly(row, needed::get)));
    return into.finish();
  }

  @Override
  public void joinByDefinition(
      JoinCondition condition, List<Row> lefts, List<Row> rights, MatchConsumer out)
      throws IOException {
    Partition.joinInMemory(condition, lefts, rights, out);
  }
}
