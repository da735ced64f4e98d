package dev.joist.kernel.settle;

import static java.util.Objects.requireNonNull;

import dev.joist.job.Side;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.MatchConsumer;
import dev.joist.kernel.join.OutputKind;
import dev.joist.kernel.key.AmountEncoder;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.pass.Mark;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.RowCopy;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.sort.RowIds;
import dev.joist.kernel.sort.RowSpool;
import dev.joist.kernel.sort.RowWithId;
import dev.joist.kernel.sort.TaskMemory;
import java.io.Closeable;
import java.io.IOException;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Brings the rows of each group of one partition together, and hands them on with their marks. A
 * row is known by its number in its side, and a group by that of its first left row.
 */
final class GroupSort implements Closeable {
  /** Stands for the left row of a right row that is alone, which so follows all the pairs. */
  private static final long NO_LEFT = Integer.MAX_VALUE;

  private final MatchConsumer out;
  private final TaskMemory memory;
  private final RowSpool entries;
  private final Marker left;
  private final Marker right;
  private final int leftId;
  private long group = -1;
  private long groupId;

  /** The left row whose pairs are being handed on. */
  private @Nullable Row current;

  private long pairs;

  private static final class Marker {
    private final Row row;
    private final RowCopy copy;
    private final Bytes bytes = new Bytes();
    private final int mark;
    private final int amount;

    Marker(RowLayout layout, RowLayout.Cell amountCell) {
      row = layout.newRow();
      copy = new RowCopy(layout.cells().size());
      mark = layout.numberOf(Mark.CELL);
      amount = layout.numberOf(amountCell);
    }

    Row mark(Row given, Mark.Fate fate, long groupId) {
      boolean isListed = fate.hasGroup() && fate != Mark.Fate.MATCHED;
      Mark after =
          Mark.read(given, mark)
              .after(
                  fate,
                  groupId,
                  isListed
                      ? AmountEncoder.amount(given.bytes(), given.cell(amount)).toPlainString()
                      : "",
                  isListed ? given.label() : new byte[0]);
      return copy.withCell(given, mark, after.write(bytes));
    }
  }

  GroupSort(Grouping grouping, JoinCondition condition, MatchConsumer out, TaskMemory memory) {
    this.out = out;
    this.memory = memory;
    entries = memory.newSpool();
    left = new Marker(condition.left(), grouping.leftAmount());
    right = new Marker(condition.right(), grouping.rightAmount());
    leftId = condition.left().numberOf(RowIds.CELL);
  }

  /** Adds a left row, which this will complete. */
  void addLeft(int inGroup, int number, Row row) throws IOException {
    add(inGroup, (long) number << Integer.SIZE, row);
  }

  /** Adds the right row of a pair. The caller completes it. */
  void addPartner(int inGroup, int leftNumber, int number, Row row) throws IOException {
    add(inGroup, (long) leftNumber << Integer.SIZE | (number + 1), row);
  }

  /** Adds a right row of a group that did not match, which this will complete. */
  void addAlone(int inGroup, int number, Row row) throws IOException {
    add(inGroup, NO_LEFT << Integer.SIZE | (number + 1), row);
  }

  /** Completes a row that had too many candidates, and is in no group. */
  void completeCrowded(Side side, Row row) throws IOException {
    out.complete(side, (side == Side.LEFT ? left : right).mark(row, Mark.Fate.CROWDED, 0), 0);
  }

  private void add(int inGroup, long place, Row row) throws IOException {
    int length = RowWithId.open(OutputKind.RESULT, inGroup, place, entries.bytes());
    row.write(entries.bytes());
    entries.bytes().closeLength(length);
    entries.endRow();
  }

  /** Hands on all the rows, given what became of each group. */
  void finish(IntFunction<Mark.Fate> fates) throws IOException {
    memory.sort(entries, entry -> take(entry, fates.apply((int) entry.id())));
    completeCurrent();
  }

  private void take(RowWithId entry, Mark.Fate fate) throws IOException {
    boolean isLeft = (int) entry.partner() == 0;
    Row row = isLeft ? left.row : right.row;
    row.read(entry.bytes(), Span.start(entry.row()));
    if (entry.id() != group) {
      group = entry.id();
      groupId = RowIds.read(row, leftId);
    }
    if (isLeft) {
      completeCurrent();
      current = left.mark(row, fate, groupId);
    } else if (fate != Mark.Fate.MATCHED) {
      out.complete(Side.RIGHT, right.mark(row, fate, groupId), 0);
    } else {
      pairs++;
      if (out.wantsPairs(1)) {
        out.pair(requireNonNull(current), row);
      }
    }
  }

  private void completeCurrent() throws IOException {
    if (current != null) {
      out.complete(Side.LEFT, current, pairs);
    }
    current = null;
    pairs = 0;
  }

  @Override
  public void close() throws IOException {
    entries.close();
  }
}
