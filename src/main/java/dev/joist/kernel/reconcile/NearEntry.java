package dev.joist.kernel.reconcile;

import dev.joist.kernel.compare.SortValue;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.row.Swar;
import dev.joist.kernel.sort.Cursor;
import java.util.Comparator;

/**
 * A cursor over what a {@link SpilledNearJoin} sorts: the number of a row, the number of its
 * partner if it has one, and a payload. That is a whole row, or values, each after its length.
 */
final class NearEntry implements Cursor<NearEntry> {
  static final Comparator<NearEntry> BY_ROWS =
      Comparator.<NearEntry>comparingLong(entry -> entry.row)
          .thenComparingLong(entry -> entry.partner);

  long row;
  long partner;

  private final Comparator<NearEntry> order;
  private final SortValue value = new SortValue();
  private byte[] bytes = new byte[0];
  private int start;
  private long payload;

  NearEntry(Comparator<NearEntry> order) {
    this.order = order;
  }

  static void write(long row, long partner, Bytes payload, Bytes out) {
    out.addLong(row);
    out.addLong(partner);
    out.addWithLength(payload.array(), 0, payload.size());
  }

  @Override
  public int read(byte[] array, int at) {
    bytes = array;
    start = at;
    row = Swar.word(array, at);
    partner = Swar.word(array, at + Long.BYTES);
    payload = Span.content(array, at + 2 * Long.BYTES);
    return Span.end(payload);
  }

  @Override
  public void write(Bytes out) {
    out.add(bytes, start, Span.end(payload));
  }

  @Override
  public int compareEntries(NearEntry other) {
    return order.compare(this, other);
  }

  byte[] bytes() {
    return bytes;
  }

  int payloadStart() {
    return Span.start(payload);
  }

  void addPayloadTo(Bytes out) {
    out.add(bytes, Span.start(payload), Span.end(payload));
  }

  /** Returns one of its values, which is valid until the next call. */
  SortValue value(int index) {
    return value(index, value);
  }

  SortValue value(int index, SortValue cursor) {
    return cursor.read(bytes, span(index));
  }

  /** Returns the {@link Span} of one of its values. */
  long span(int index) {
    return Span.content(bytes, Bytes.skipNullable(bytes, Span.start(payload), index));
  }
}
