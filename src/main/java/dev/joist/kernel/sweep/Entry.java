package dev.joist.kernel.sweep;

import dev.joist.job.Side;
import dev.joist.kernel.compare.SortValue;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.row.Swar;
import dev.joist.kernel.sort.Cursor;
import java.util.Arrays;

/**
 * A cursor over rows that are being sorted by key and then by value. Each row is preceded by a
 * long. Its low bits hold the row's position on its side, and its high bits the matches so far, up
 * to two.
 */
public final class Entry implements Cursor<Entry> {
  private static final int MATCHES_SHIFT = 60;

  final Row row;
  final SortValue value = new SortValue();

  /** Keys are sorted by this first. */
  long hash;

  long position;
  long matches;

  private final RowLayout layout;
  private final SortedBy sortedBy;
  private final boolean hasKey;
  private final Bytes copy = new Bytes();

  /** Finds the value by which a row is sorted. */
  public interface SortedBy {
    SortedBy POINT = (bytes, cell) -> cell;

    /** Returns its {@link Span} within the compared cell. */
    long value(byte[] bytes, long cell);
  }

  Entry(JoinCondition condition, SortedBy sortedBy, Side side) {
    layout = condition.layout(side);
    this.sortedBy = sortedBy;
    hasKey = condition.hasKey();
    row = layout.newRow();
  }

  @Override
  public int read(byte[] bytes, int at) {
    long head = Swar.word(bytes, at);
    position = head & ((1L << MATCHES_SHIFT) - 1);
    matches = head >>> MATCHES_SHIFT;
    int next = row.read(bytes, at + Long.BYTES);
    hash = hasKey ? row.hash() : 0;
    value.read(bytes, sortedBy.value(bytes, cell()));
    return next;
  }

  public Row row() {
    return row;
  }

  public long position() {
    return position;
  }

  long cell() {
    return layout.comparedCell(row);
  }

  static void write(Row row, long position, long matches, Bytes out) {
    out.addLong(position | Math.min(2, matches) << MATCHES_SHIFT);
    row.write(out);
  }

  @Override
  public void write(Bytes out) {
    write(row, position, matches, out);
  }

  /** Copies another cursor's entry into this cursor's own buffer. */
  void copy(Entry other) {
    copy.clear();
    other.write(copy);
    read(copy.array(), 0);
  }

  int compareKeys(Entry other) {
    if (hash != other.hash) {
      return Long.compare(hash, other.hash);
    }
    return !hasKey || row.hasKeyOf(other.row.bytes(), other.row.start())
        ? 0
        : Arrays.compare(row.key(), other.row.key());
  }

  @Override
  public int compareEntries(Entry other) {
    int order = compare(other);
    return order != 0 ? order : Long.compare(position, other.position);
  }

  /** Compares keys, and then values. */
  int compare(Entry other) {
    int keys = compareKeys(other);
    return keys != 0 ? keys : value.compare(other.value);
  }
}
