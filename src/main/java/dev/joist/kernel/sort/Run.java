package dev.joist.kernel.sort;

import dev.joist.kernel.join.Spill;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Slice;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** Entries in a spill, which are written once and can be read when that is finished. */
public final class Run {
  /** A merge holds one slice of each of its runs. */
  static final int SLICE_BYTES = 64 << 10;

  private final Spill spill;
  private final List<Slice> slices = new ArrayList<>();
  private Bytes pending = new Bytes();

  public Run(Spill spill) {
    this.spill = spill;
  }

  public void add(Cursor<?> entry) throws IOException {
    entry.write(pending);
    if (pending.size() >= SLICE_BYTES) {
      flush();
    }
  }

  private void flush() throws IOException {
    if (pending.size() > 0) {
      slices.add(spill.write(pending, 0));
      pending.clear();
    }
  }

  public Run end() throws IOException {
    flush();
    pending = new Bytes();
    return this;
  }

  /** Returns a reader that is before the first entry. */
  public <C extends Cursor<C>> Reader<C> read(C cursor) {
    return new Reader<>(slices.iterator(), cursor);
  }

  /** Moves a cursor over the entries. */
  public static final class Reader<C extends Cursor<C>> {
    final C entry;

    private final Iterator<Slice> slices;
    private final Bytes slice = new Bytes();
    private int at;

    private Reader(Iterator<Slice> slices, C entry) {
      this.slices = slices;
      this.entry = entry;
    }

    public boolean next() throws IOException {
      if (at == slice.size()) {
        if (!slices.hasNext()) {
          return false;
        }
        slice.clear();
        slices.next().appendTo(slice);
        at = 0;
      }
      at = entry.read(slice.array(), at);
      return true;
    }
  }
}
