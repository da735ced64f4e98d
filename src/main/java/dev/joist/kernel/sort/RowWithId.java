package dev.joist.kernel.sort;

import dev.joist.kernel.join.OutputKind;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.row.Swar;

/**
 * A cursor over output rows that are being put back in order. Each row is preceded by its own id,
 * the id of its right partner if that is needed, and the kind of its output.
 */
public final class RowWithId implements Cursor<RowWithId> {
  /** No right row has this id. */
  public static final long NO_PARTNER = 0;

  private static final int HAS_PARTNER = 0x80;
  private static final OutputKind[] KINDS = OutputKind.values();

  private byte[] bytes = new byte[0];
  private int start;
  private long row;

  /**
   * Begins an entry. The caller appends the row, and then passes the returned index to {@link
   * Bytes#closeLength}.
   */
  public static int open(OutputKind kind, long id, long partner, Bytes out) {
    out.addLong(id);
    if (partner == NO_PARTNER) {
      out.addFirstBytes(kind.ordinal(), 2);
    } else {
      out.add(kind.ordinal() | HAS_PARTNER);
      out.addLong(partner);
      out.openLength();
    }
    return out.size() - 1;
  }

  @Override
  public int read(byte[] array, int at) {
    // Skip a needless store: writing a reference dirties the garbage collector's card table, which
    // threads contend for.
    if (bytes != array) {
      bytes = array;
    }
    start = at;
    row = Span.content(array, at + 1 + (hasPartner() ? 2 : 1) * Long.BYTES);
    return Span.end(row);
  }

  private boolean hasPartner() {
    return (bytes[start + Long.BYTES] & HAS_PARTNER) != 0;
  }

  public long id() {
    return Swar.word(bytes, start);
  }

  public long partner() {
    return hasPartner() ? Swar.word(bytes, start + Long.BYTES + 1) : NO_PARTNER;
  }

  public OutputKind kind() {
    return KINDS[bytes[start + Long.BYTES] & (HAS_PARTNER - 1)];
  }

  public byte[] bytes() {
    return bytes;
  }

  /** Returns the {@link Span} of the row itself. */
  public long row() {
    return row;
  }

  /** Adds the row itself, as its output has it. */
  public void writeRow(Bytes out) {
    out.addRow(bytes, Span.start(row), Span.end(row));
  }

  @Override
  public void write(Bytes out) {
    out.add(bytes, start, Span.end(row));
  }

  @Override
  public int compareEntries(RowWithId other) {
    int order = Long.compare(id(), other.id());
    return order != 0 ? order : Long.compare(partner(), other.partner());
  }
}
