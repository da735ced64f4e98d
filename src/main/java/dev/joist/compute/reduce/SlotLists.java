package dev.joist.compute.reduce;

import dev.joist.kernel.compare.ItemSort;
import dev.joist.kernel.join.SlotWords;
import dev.joist.kernel.join.Spill;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.row.Swar;
import dev.joist.kernel.sort.Cursor;
import dev.joist.kernel.sort.MergedRuns;
import dev.joist.kernel.sort.Run;
import dev.joist.kernel.sort.SpilledRuns;
import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.Supplier;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A list of values for each slot, which is read in the order of their ranks and then of their
 * bytes. Beyond some memory the lists go to a spill. Then they must be read in the order of their
 * slots, and all before any more values are added.
 */
final class SlotLists implements Closeable {
  /** For the link to a value, and its part in a sort. */
  private static final int BYTES_PER_VALUE = 24;

  private final long maxBytes;
  private final Supplier<Spill> spills;

  /**
   * Each value is the index of the one added to its slot before, plus one, and then a {@link
   * Listed}.
   */
  private final Bytes held = new Bytes();

  /** For each slot, the index of its last value plus one, and how many it has. */
  private final SlotWords.Part lists = new SlotWords().addPart(2);

  private final Listed one = new Listed();
  private final Listed other = new Listed();
  private int slots;
  private long values;
  private @Nullable SpilledRuns runs;
  private @Nullable MergedRuns<Listed> merged;

  /** A cursor over values, each of which follows its slot, its rank and its length. */
  static final class Listed implements Cursor<Listed> {
    private byte[] bytes = new byte[0];
    private int start;
    private long value;

    @Override
    public int read(byte[] array, int at) {
      bytes = array;
      start = at;
      value = Span.content(array, at + Integer.BYTES + Long.BYTES);
      return Span.end(value);
    }

    private int slot() {
      return Swar.getInt(bytes, start);
    }

    private long rank() {
      return Swar.word(bytes, start + Integer.BYTES);
    }

    @Override
    public void write(Bytes out) {
      out.add(bytes, start, Span.end(value));
    }

    void writeValue(Bytes out) {
      out.add(bytes, Span.start(value), Span.end(value));
    }

    boolean hasValue(Bytes known) {
      return Span.haveSameBytes(bytes, value, known.array(), Span.of(0, known.size()));
    }

    @Override
    public int compareEntries(Listed next) {
      return slot() != next.slot()
          ? Integer.compare(slot(), next.slot())
          : rank() != next.rank()
              ? Long.compare(rank(), next.rank())
              : Arrays.compareUnsigned(
                  bytes,
                  Span.start(value),
                  Span.end(value),
                  next.bytes,
                  Span.start(next.value),
                  Span.end(next.value));
    }
  }

  SlotLists(long maxBytes, Supplier<Spill> spills) {
    this.maxBytes = maxBytes;
    this.spills = spills;
  }

  void add(int slot, long rank, byte[] bytes, long value) throws IOException {
    if (merged != null) {
      close();
    }
    int at = held.size();
    held.addInt((int) lists.get(slot, 0));
    held.addInt(slot);
    held.addLong(rank);
    held.addWithLength(bytes, Span.start(value), Span.end(value));
    lists.set(slot, 0, at + 1);
    lists.set(slot, 1, lists.get(slot, 1) + 1);
    slots = Math.max(slots, slot + 1);
    values++;
    if (memoryBytes() > maxBytes) {
      spill();
    }
  }

  private void spill() throws IOException {
    runs = runs == null ? new SpilledRuns(spills) : runs;
    Run run = runs.newRun();
    for (int slot = 0; slot < slots; slot++) {
      forEachHeld(slot, run::add);
      clear(slot);
    }
    run.end();
  }

  void forEach(int slot, IOConsumer<Listed> action) throws IOException {
    SpilledRuns spilled = runs;
    if (spilled == null) {
      forEachHeld(slot, action);
      return;
    }
    if (merged == null) {
      spill();
      merged = spilled.merge(Listed::new, maxBytes);
    }
    for (Listed next = merged.peek();
        next != null && next.slot() == slot;
        merged.advance(), next = merged.peek()) {
      action.accept(next);
    }
  }

  private void forEachHeld(int slot, IOConsumer<Listed> action) throws IOException {
    int[] starts = new int[(int) lists.get(slot, 1)];
    long[] ranks = new long[starts.length];
    for (int i = starts.length - 1, at = (int) lists.get(slot, 0) - 1;
        i >= 0;
        i--, at = Swar.getInt(held.array(), at) - 1) {
      starts[i] = at + Integer.BYTES;
      ranks[i] = read(starts[i], one).rank();
    }
    new ItemSort(ranks, starts)
        .sort(0, starts.length, (a, b) -> read(a, one).compareEntries(read(b, other)));
    for (int start : starts) {
      action.accept(read(start, one));
    }
  }

  private Listed read(int start, Listed into) {
    into.read(held.array(), start);
    return into;
  }

  void clear(int slot) {
    values -= lists.get(slot, 1);
    lists.clear(slot);
    if (values == 0) {
      held.clear();
    }
  }

  long heldBytes() {
    return held.size();
  }

  long memoryBytes() {
    return held.size() * 3L / 2 + BYTES_PER_VALUE * values;
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(runs);
    runs = null;
    merged = null;
  }
}
