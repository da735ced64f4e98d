package dev.joist.kernel.settle;

import dev.joist.job.BadDataException;
import dev.joist.job.Side;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.MatchConsumer;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.Slice;
import dev.joist.kernel.row.SliceReader;
import dev.joist.kernel.sort.TaskMemory;
import dev.joist.words.Phrases;
import java.io.IOException;
import java.util.List;

/**
 * The rows that are joined together. A row's number is its place in its side, which is in file
 * order.
 */
record Partition(JoinCondition condition, List<Slice> left, List<Slice> right) {
  interface RowAction {
    void accept(int number, Row row) throws IOException;
  }

  Partition {
    long rows = Math.max(Slice.totalRows(left), Slice.totalRows(right));
    if (rows >= Integer.MAX_VALUE) {
      throw new BadDataException(
          "One task would have to link "
              + Phrases.count(rows, "row")
              + ", more than the limit of 2 billion. Join a part of the inputs at a time.");
    }
  }

  /** Joins one key's rows by an algorithm that is its own definition. */
  static void joinInMemory(
      JoinCondition condition, List<Row> lefts, List<Row> rights, MatchConsumer out)
      throws IOException {
    TaskMemory.UNLIMITED
        .open(condition, out)
        .join(List.of(Slice.of(lefts)), List.of(Slice.of(rights)));
  }

  private List<Slice> slices(Side side) {
    return side == Side.LEFT ? left : right;
  }

  int count(Side side) {
    return (int) Slice.totalRows(slices(side));
  }

  void forEach(Side side, RowAction action) throws IOException {
    SliceReader rows = new SliceReader(slices(side), condition.layout(side).newRow());
    for (int number = 0; rows.next(); number++) {
      action.accept(number, rows.row());
    }
  }
}
