package dev.joist.kernel.cut;

import dev.joist.job.Side;
import dev.joist.kernel.compare.SortValue;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.PartitionJoiner;
import dev.joist.kernel.join.ValueCuts;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.Slice;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.sort.RowIdSort;
import dev.joist.kernel.sort.RowSpool;
import dev.joist.kernel.sort.RowWithId;
import dev.joist.kernel.sort.TaskMemory;
import java.io.IOException;
import java.util.List;

/**
 * Joins partitions that are ranges of values, and whose rows are {@link RowWithId}s. It joins the
 * interior of each, and hands on its edges. For one thread.
 */
public final class RangeJoin implements PartitionJoiner {
  private final JoinCondition condition;
  private final ValueCuts cuts;
  private final TaskMemory memory;
  private final PartitionJoiner joiner;
  private final Edges edges;
  private final Bytes buffer = new Bytes();
  private final RowWithId entry = new RowWithId();
  private final SortValue value = new SortValue();

  /** Takes the rows that are to be joined with those of other ranges. */
  public interface Edges {
    void add(Side side, RowWithId row) throws IOException;
  }

  /** A join that leaves the matching to another, which gets plain rows in file order. */
  public RangeJoin(
      JoinCondition condition, TaskMemory memory, PartitionJoiner joiner, Edges edges) {
    this.condition = condition;
    cuts = condition.algorithm().valueCuts();
    this.memory = memory;
    this.joiner = joiner;
    this.edges = edges;
  }

  /** Joins the edges of all ranges, which may come in any order. */
  public static void joinEdges(
      List<Slice> left, List<Slice> right, TaskMemory memory, PartitionJoiner joiner)
      throws IOException {
    try (RowSpool lefts = memory.newSpool();
        RowSpool rights = memory.newSpool()) {
      joiner.join(inFileOrder(left, memory, lefts), inFileOrder(right, memory, rights));
    }
  }

  private static List<Slice> inFileOrder(List<Slice> rows, TaskMemory memory, RowSpool into)
      throws IOException {
    new RowIdSort(memory.maxBytes(), memory.spills()).sort(rows, row -> add(row, into));
    return into.finish();
  }

  private static void add(RowWithId row, RowSpool into) throws IOException {
    row.writeRow(into.bytes());
    into.endRow();
  }

  @Override
  public void join(List<Slice> left, List<Slice> right) throws IOException {
    Extremes lowest = new Extremes(cuts.valuesAtEachEnd(), SortValue::compare);
    Extremes highest = new Extremes(cuts.valuesAtEachEnd(), (one, other) -> other.compare(one));
    for (Side side : cuts.deciding()) {
      findExtremes(side, side == Side.LEFT ? left : right, lowest, highest);
    }
    ValueCuts.Interior interior = cuts.interior(lowest.inOrder(), highest.inOrder());
    try (RowSpool lefts = memory.newSpool();
        RowSpool rights = memory.newSpool()) {
      joiner.join(
          keep(Side.LEFT, left, interior, lefts), keep(Side.RIGHT, right, interior, rights));
    }
  }

  private void findExtremes(Side side, List<Slice> slices, Extremes lowest, Extremes highest)
      throws IOException {
    RowLayout layout = condition.layout(side);
    Row row = layout.newRow();
    Slice.forEach(
        slices,
        buffer,
        rows -> {
          for (int at = 0; at < rows.size(); ) {
            at = entry.read(rows.array(), at);
            if (readValue(layout, row)) {
              lowest.add(value);
              highest.add(value);
            }
          }
        });
  }

  private List<Slice> keep(
      Side side, List<Slice> slices, ValueCuts.Interior interior, RowSpool kept)
      throws IOException {
    RowLayout layout = condition.layout(side);
    Row row = layout.newRow();
    Slice.forEach(
        slices,
        buffer,
        rows -> {
          for (int at = 0; at < rows.size(); ) {
            at = entry.read(rows.array(), at);
            if (!readValue(layout, row) || interior.holds(side, value)) {
              add(entry, kept);
            } else {
              edges.add(side, entry);
            }
          }
        });
    return kept.finish();
  }

  /** Moves to the entry's compared value, or returns false if its row can match nothing. */
  private boolean readValue(RowLayout layout, Row row) {
    row.read(entry.bytes(), Span.start(entry.row()));
    if (!layout.canMatch(row)) {
      return false;
    }
    value.read(entry.bytes(), layout.comparedCell(row));
    return true;
  }
}
