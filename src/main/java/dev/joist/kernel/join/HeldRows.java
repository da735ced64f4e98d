package dev.joist.kernel.join;

import static java.util.Objects.requireNonNull;

import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.Swar;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A copy of one row in each of some numbered slots, with its place in its file. */
public final class HeldRows {
  private static final int BYTES_PER_SLOT = 64;

  private final List<@Nullable Bytes> copies = new ArrayList<>();
  private final Row cursor;
  private long heldBytes;

  public HeldRows(RowLayout layout) {
    cursor = layout.newRow();
  }

  /** Returns about how much memory a slot takes that holds a row of this size. */
  public static long bytes(long rowBytes) {
    return BYTES_PER_SLOT + 3 * rowBytes / 2;
  }

  private Bytes copy(int slot) {
    return requireNonNull(copies.get(slot));
  }

  public boolean has(int slot) {
    return slot < copies.size() && copies.get(slot) != null && copy(slot).size() > 0;
  }

  public void put(int slot, Row row, long place) {
    while (copies.size() <= slot) {
      copies.add(null);
    }
    if (copies.get(slot) == null) {
      copies.set(slot, new Bytes(0));
      heldBytes += BYTES_PER_SLOT;
    }
    heldBytes -= copy(slot).array().length;
    copy(slot).clear();
    copy(slot).addLong(place);
    row.write(copy(slot));
    heldBytes += copy(slot).array().length;
  }

  /** Returns about how much memory it takes. */
  public long memoryBytes() {
    return heldBytes + (long) Long.BYTES * copies.size();
  }

  public void clear() {
    copies.clear();
    heldBytes = 0;
  }

  public long place(int slot) {
    return Swar.word(copy(slot).array(), 0);
  }

  /** Returns a slot's row, which is valid until the next call. */
  public Row row(int slot) {
    cursor.read(copy(slot).array(), Long.BYTES);
    return cursor;
  }

  public void remove(int slot) {
    if (has(slot)) {
      copy(slot).clear();
    }
  }
}
