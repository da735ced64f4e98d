package dev.joist.kernel.settle;

import dev.joist.job.Side;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.Selection;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.RowCopy;
import dev.joist.kernel.row.Slice;
import dev.joist.kernel.row.Swar;
import dev.joist.kernel.sort.RowIds;
import dev.joist.kernel.sort.RowSpool;
import dev.joist.kernel.sort.RowWithId;
import dev.joist.kernel.sort.TaskMemory;
import dev.joist.kernel.stats.JoinStats;
import java.io.Closeable;
import java.io.IOException;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiPredicate;

/**
 * The linked pairs of one partition, each once, by the numbers of their rows. Closing it discards
 * them.
 */
final class Links implements Closeable {
  private final Partition rows;
  private final RowSpool sorted;
  private final BitSet linkedLefts = new BitSet();
  private List<Slice> pairs = List.of();
  private long last = -1;

  /** Takes a right row, with the left rows that are linked to it. */
  interface RightAction {
    void accept(int number, Row row, IntBuffer lefts) throws IOException;
  }

  Links(Partition rows, TaskMemory memory) {
    this.rows = rows;
    sorted = memory.newSpool();
  }

  /**
   * Finds them, by joining a copy of each row for each of its keys.
   *
   * @param mayLink tells which rows of a side take part
   * @param maxPairs the most that one key may give
   */
  void find(
      Linking linking,
      BiPredicate<Side, Row> mayLink,
      long maxPairs,
      TaskMemory memory,
      JoinStats stats)
      throws IOException {
    JoinCondition given = rows.condition();
    boolean hasKey = given.hasKey() || !linking.leftLists().isEmpty();
    JoinCondition copies =
        new JoinCondition(
            given.left().withKey(given.left().key().withLabelOnly(!hasKey)),
            given.right().withKey(given.right().key().withLabelOnly(!hasKey)),
            given.residual(),
            new Selection.All(),
            null,
            linking.finder());
    try (RowSpool found = memory.newSpool()) {
      try (RowSpool lefts = memory.newSpool();
          RowSpool rights = memory.newSpool()) {
        LinkCollector collector = new LinkCollector(copies, found, maxPairs);
        memory
            .open(copies, collector)
            .join(
                copy(linking, Side.LEFT, mayLink, lefts),
                copy(linking, Side.RIGHT, mayLink, rights));
        stats.faults().add(collector.stats().faults());
        if (linking.leftLists().isEmpty()) {
          stats.addMergedKeys(collector.stats());
        }
      }
      memory.sort(found, this::addOnce);
    }
    pairs = sorted.finish();
  }

  /** A copy has its row's number in place of its id. */
  private List<Slice> copy(
      Linking linking, Side side, BiPredicate<Side, Row> mayLink, RowSpool into)
      throws IOException {
    RowLayout layout = rows.condition().layout(side);
    RowKeys keys = linking.keys(rows.condition(), side);
    RowCopy numbered = new RowCopy(layout.cells().size());
    RowCopy keyed = new RowCopy(layout.cells().size());
    int id = layout.numberOf(RowIds.CELL);
    Bytes word = new Bytes();
    rows.forEach(
        side,
        (number, row) -> {
          if (keys.hasAny(row) && mayLink.test(side, row)) {
            word.clear();
            word.addLong(number);
            Row own = numbered.withCell(row, id, word);
            keys.forEach(row, key -> into.add(keyed.withKey(own, key, 0)));
          }
        });
    return into.finish();
  }

  private void addOnce(RowWithId link) throws IOException {
    long pair = link.id() << Integer.SIZE | link.partner();
    if (pair != last) {
      last = pair;
      linkedLefts.set((int) link.partner());
      sorted.bytes().addLong(pair);
      sorted.endRow();
    }
  }

  boolean isLinked(int left) {
    return linkedLefts.get(left);
  }

  /** Goes through all the right's rows in order, those with no link too. */
  void forEachRight(RightAction action) throws IOException {
    Cursor cursor = new Cursor(pairs.iterator());
    rows.forEach(Side.RIGHT, (number, row) -> action.accept(number, row, cursor.leftsOf(number)));
  }

  private static final class Cursor {
    private final Iterator<Slice> slices;
    private final Bytes buffer = new Bytes();
    private int at;
    private int[] lefts = new int[16];

    Cursor(Iterator<Slice> slices) {
      this.slices = slices;
    }

    IntBuffer leftsOf(int right) throws IOException {
      int count = 0;
      for (;
          hasNext() && Swar.word(buffer.array(), at) >>> Integer.SIZE == right;
          at += Long.BYTES) {
        lefts = count < lefts.length ? lefts : Arrays.copyOf(lefts, 2 * count);
        lefts[count++] = (int) Swar.word(buffer.array(), at);
      }
      return IntBuffer.wrap(lefts, 0, count);
    }

    private boolean hasNext() throws IOException {
      if (at == buffer.size() && slices.hasNext()) {
        buffer.clear();
        slices.next().appendTo(buffer);
        at = 0;
      }
      return at < buffer.size();
    }
  }

  @Override
  public void close() throws IOException {
    sorted.close();
  }
}
