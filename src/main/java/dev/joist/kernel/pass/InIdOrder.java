package dev.joist.kernel.pass;

import dev.joist.kernel.compare.ItemSort;
import dev.joist.kernel.join.JoinAlgorithm;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.MatchConsumer;
import dev.joist.kernel.join.Needs;
import dev.joist.kernel.join.OutputKind;
import dev.joist.kernel.join.PartitionJoiner;
import dev.joist.kernel.join.Spill;
import dev.joist.kernel.join.ValueCuts;
import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.Slice;
import dev.joist.kernel.sort.RowIds;
import dev.joist.kernel.sort.RowSpool;
import dev.joist.kernel.sort.RowWithId;
import dev.joist.kernel.sort.TaskMemory;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Sorts each partition by its rows' ids before an algorithm joins it. The rows that a pass leaves
 * come in no order, and a later pass may choose among them by their order in the files.
 */
public record InIdOrder(JoinAlgorithm inner) implements JoinAlgorithm {
  /** For a row's start, number and id, and the spare half of the last two. */
  private static final int BYTES_PER_ROW = 22;

  @Override
  public String name() {
    return inner.name();
  }

  @Override
  public KeyRule partitionKey(KeyRule key) {
    return inner.partitionKey(key);
  }

  @Override
  public Needs needs() {
    Needs own = inner.needs();
    return new Needs(
        Set.of(),
        own.holdsBothSides(),
        own.keysDecide(),
        /* mayFilter= */ false,
        own.pairsInOrder(),
        own.cutsByValue(),
        own.bytesPerRow());
  }

  @Override
  public ValueCuts valueCuts() {
    return inner.valueCuts();
  }

  @Override
  public PartitionJoiner open(
      JoinCondition condition, MatchConsumer out, long maxBytes, Supplier<Spill> spills) {
    TaskMemory memory = new TaskMemory(maxBytes, spills);
    PartitionJoiner joiner = memory.open(condition.withAlgorithm(inner), out);
    SideSort leftSort = new SideSort(condition.left(), memory);
    SideSort rightSort = new SideSort(condition.right(), memory);
    return (left, right) -> {
      try (RowSpool lefts = memory.newSpool();
          RowSpool rights = memory.newSpool()) {
        joiner.join(leftSort.sort(left, lefts), rightSort.sort(right, rights));
      }
    };
  }

  /**
   * Sorts one side of one partition after another, in buffers that stay in the processor's cache.
   */
  private static final class SideSort {
    private final TaskMemory memory;
    private final Row row;
    private final int id;
    private Bytes given = new Bytes();
    private Bytes sorted = new Bytes();

    SideSort(RowLayout layout, TaskMemory memory) {
      this.memory = memory;
      row = layout.newRow();
      id = layout.numberOf(RowIds.CELL);
    }

    /** Returns slices that are valid until the next call. */
    List<Slice> sort(List<Slice> rows, RowSpool ifLarge) throws IOException {
      if (2 * Slice.totalBytes(rows) + BYTES_PER_ROW * Slice.totalRows(rows)
          <= memory.maxBytes() / 8) {
        return sortInMemory(rows);
      }
      // The spools need the memory that these may hold.
      given = new Bytes();
      sorted = new Bytes();
      try (RowSpool entries = memory.newSpool()) {
        Slice.forEachRow(
            rows,
            given,
            row,
            each -> {
              int length =
                  RowWithId.open(
                      OutputKind.RESULT,
                      RowIds.read(each, id),
                      RowWithId.NO_PARTNER,
                      entries.bytes());
              each.write(entries.bytes());
              entries.bytes().closeLength(length);
              entries.endRow();
            });
        memory.sort(
            entries,
            entry -> {
              entry.writeRow(ifLarge.bytes());
              ifLarge.endRow();
            });
      }
      return ifLarge.finish();
    }

    private List<Slice> sortInMemory(List<Slice> slices) throws IOException {
      given.clear();
      given.reserve(Slice.totalBytes(slices));
      for (Slice slice : slices) {
        slice.appendTo(given);
      }
      int count = (int) Slice.totalRows(slices);
      int[] starts = new int[count + 1];
      int[] order = new int[count];
      long[] ids = new long[count];
      for (int number = 0; number < count; number++) {
        starts[number + 1] = row.read(given.array(), starts[number]);
        order[number] = number;
        ids[number] = RowIds.read(row, id);
      }
      new ItemSort(ids, order).sort(0, count, Integer::compare);
      sorted.clear();
      sorted.reserve(given.size());
      for (int number : order) {
        sorted.add(given.array(), starts[number], starts[number + 1]);
      }
      return count == 0 ? List.of() : List.of(new Slice.Held(sorted, count));
    }
  }

  @Override
  public void joinByDefinition(
      JoinCondition condition, List<Row> lefts, List<Row> rights, MatchConsumer out)
      throws IOException {
    inner.joinByDefinition(
        condition.withAlgorithm(inner),
        sorted(lefts, condition.left()),
        sorted(rights, condition.right()),
        out);
  }

  private static List<Row> sorted(List<Row> rows, RowLayout layout) {
    int id = layout.numberOf(RowIds.CELL);
    return rows.stream().sorted(Comparator.comparingLong(row -> RowIds.read(row, id))).toList();
  }
}
