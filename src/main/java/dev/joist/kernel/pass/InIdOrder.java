package dev.joist.kernel.pass;

import dev.joist.kernel.compare.ItemSort;
import dev.joist.kernel.join.JoinAlgorithm;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.MatchConsumer;
import dev.joist.kernel.join.Needs;
import dev.joist.kernel.join.OutputKind;
import dev.joist.kernel.join.PartitionJoiner;
import dev.joist.kernel.join.Spill;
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
  /** For a row's offset and id, and the spare half of each. */
  private static final int BYTES_PER_ROW = 18;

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
        own.bytesPerRow());
  }

  @Override
  public PartitionJoiner open(
      JoinCondition condition, MatchConsumer out, long maxBytes, Supplier<Spill> spills) {
    TaskMemory memory = new TaskMemory(maxBytes, spills);
    PartitionJoiner joiner = memory.open(condition.withAlgorithm(inner), out);
    return (left, right) -> {
      try (RowSpool lefts = memory.newSpool();
          RowSpool rights = memory.newSpool()) {
        joiner.join(
            sort(left, condition.left(), memory, lefts),
            sort(right, condition.right(), memory, rights));
      }
    };
  }

  private static List<Slice> sort(
      List<Slice> rows, RowLayout layout, TaskMemory memory, RowSpool into) throws IOException {
    int id = layout.numberOf(RowIds.CELL);
    if (2 * Slice.totalBytes(rows) + BYTES_PER_ROW * Slice.totalRows(rows)
        <= memory.maxBytes() / 8) {
      return sortInMemory(rows, layout.newRow(), id);
    }
    try (RowSpool entries = memory.newSpool()) {
      Slice.forEachRow(
          rows,
          new Bytes(),
          layout.newRow(),
          row -> {
            int length =
                RowWithId.open(
                    OutputKind.RESULT, RowIds.read(row, id), RowWithId.NO_PARTNER, entries.bytes());
            row.write(entries.bytes());
            entries.bytes().closeLength(length);
            entries.endRow();
          });
      memory.sort(
          entries,
          entry -> {
            entry.writeRow(into.bytes());
            into.endRow();
          });
    }
    return into.finish();
  }

  private static List<Slice> sortInMemory(List<Slice> slices, Row row, int id) throws IOException {
    Bytes given = new Bytes((int) Slice.totalBytes(slices));
    for (Slice slice : slices) {
      slice.appendTo(given);
    }
    int[] offsets = new int[(int) Slice.totalRows(slices)];
    long[] ids = new long[offsets.length];
    for (int number = 0, at = 0; number < offsets.length; number++) {
      offsets[number] = at;
      at = row.read(given.array(), at);
      ids[number] = RowIds.read(row, id);
    }
    new ItemSort(ids, offsets).sort(0, offsets.length, Integer::compare);
    Bytes sorted = new Bytes(given.size());
    for (int offset : offsets) {
      sorted.add(given.array(), offset, row.read(given.array(), offset));
    }
    return offsets.length == 0 ? List.of() : List.of(new Slice.Held(sorted, offsets.length));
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
