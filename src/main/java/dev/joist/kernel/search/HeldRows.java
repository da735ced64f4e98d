package dev.joist.kernel.search;

import static java.util.Objects.requireNonNull;

import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.Swar;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A copy of one row in each of some numbered slots, with its place in its file. */
final class HeldRows {
  private static final int BYTES_PER_SLOT = 64;

  private final List<@Nullable Bytes> copies = new ArrayList<>();
  private final Row cursor;

  HeldRows(RowLayout layout) {
    cursor = layout.newRow();
  }

  /** Returns about how much memory a slot takes that holds a row of this size. */
  static long bytes(long rowBytes) {
    return BYTES_PER_SLOT + 3 * rowBytes / 2;
  }

  private Bytes copy(int slot) {
    return requireNonNull(copies.get(slot));
  }

  boolean has(int slot) {
    return slot < copies.size() && copies.get(slot) != null && copy(slot).size() > 0;
  }

  void put(int slot, Row row, long place) {
    while (copies.size() <= slot) {
      copies.add(null);
    }
    if (copies.get(slot) == null) {
      copies.set(slot, new Bytes(0));
    }
    copy(slot).clear();
    copy(slot).addLong(place);
    row.write(copy(slot));
  }

  long place(int slot) {
    return Swar.word(copy(slot).array(), 0);
  }

  /** Returns a slot's row, which is valid until the next call. */
  Row row(int slot) {
    cursor.read(copy(slot).array(), Long.BYTES);
    return cursor;
  }

  void remove(int slot) {
    if (has(slot)) {
      copy(slot).clear();
    }
  }
}
