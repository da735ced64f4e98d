package dev.joist.kernel.reconcile;

import dev.joist.kernel.join.Spill;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Slice;
import dev.joist.kernel.sort.MergedRuns;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** One side's sorted entries in a file, in which a reader can go back. Closing it discards them. */
final class SpilledValues implements Closeable {
  private static final int SLICE_BYTES = 64 << 10;

  private final Spill spill;
  private final List<Slice> slices = new ArrayList<>();

  SpilledValues(Spill spill) {
    this.spill = spill;
  }

  void fill(MergedRuns<NearEntry> sorted) throws IOException {
    Bytes pending = new Bytes();
    for (NearEntry entry = sorted.peek(); entry != null; ) {
      entry.write(pending);
      sorted.advance();
      entry = sorted.peek();
      if (pending.size() >= SLICE_BYTES || entry == null) {
        slices.add(spill.write(pending, 0));
        pending.clear();
      }
    }
    spill.finish();
  }

  /** Returns a reader that is at the first entry. */
  Reader read() throws IOException {
    Reader reader = new Reader();
    reader.moveTo(0, 0, 0);
    return reader;
  }

  @Override
  public void close() throws IOException {
    spill.close();
  }

  /** A place among the entries. */
  final class Reader {
    final NearEntry entry = new NearEntry(NearEntry.BY_ROWS);

    /**
     * Holds two adjacent slices. With one buffer, every rescan of entries that straddle a border
     * would read both slices again.
     */
    private final Bytes[] buffers = {new Bytes(), new Bytes()};

    private final int[] buffered = {-1, -1};
    private int slice;
    private int at;
    private int next;
    private long passed;

    boolean hasEntry() {
      return slice < slices.size();
    }

    /** Returns how many entries lie before it. */
    long passed() {
      return passed;
    }

    void advance() throws IOException {
      boolean ended = next == buffers[slice % 2].size();
      moveTo(ended ? slice + 1 : slice, ended ? 0 : next, passed + 1);
    }

    void moveTo(Reader other) throws IOException {
      moveTo(other.slice, other.at, other.passed);
    }

    private void moveTo(int newSlice, int newAt, long newPassed) throws IOException {
      slice = newSlice;
      at = newAt;
      passed = newPassed;
      if (hasEntry()) {
        Bytes buffer = buffers[slice % 2];
        if (buffered[slice % 2] != slice) {
          buffer.clear();
          slices.get(slice).appendTo(buffer);
          buffered[slice % 2] = slice;
        }
        next = entry.read(buffer.array(), at);
      }
    }
  }
}
