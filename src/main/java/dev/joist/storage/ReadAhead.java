package dev.joist.storage;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/**
 * Serves small reads of an object store from larger ranges, so that the number of requests depends
 * on the bytes read and not on the number of reads. It evicts the least recently used range. For
 * one thread only.
 */
public final class ReadAhead {
  private static final long BUDGET_BYTES =
      Math.min(32 << 20, Runtime.getRuntime().maxMemory() / 32);
  private static final int MIN_RANGE_BYTES = 16 << 10;
  private static final int MAX_RANGE_BYTES = 4 << 20;

  private final Map<Location, NavigableMap<Long, Range>> byStart = new HashMap<>();
  private final Set<Range> byLastUse = new LinkedHashSet<>();
  private long heldBytes;
  private int cursors;

  @SuppressWarnings("ArrayRecordComponent") // Meant to be compared by identity.
  private record Range(Location file, long start, byte[] bytes) {
    long end() {
      return start + bytes.length;
    }
  }

  /**
   * Declares that {@code count} more positions will be read alternately. Ranges shrink so that each
   * position can keep one cached.
   */
  public void addCursors(int count) {
    cursors += count;
  }

  /**
   * Reads exactly {@code length} bytes.
   *
   * @param limit the offset beyond which nothing is worth fetching, within the file
   */
  public void readFully(
      Location file, long position, long limit, byte[] into, int offset, int length)
      throws IOException {
    int rangeBytes =
        (int)
            Math.max(MIN_RANGE_BYTES, Math.min(MAX_RANGE_BYTES, BUDGET_BYTES / (2L * cursors + 2)));
    NavigableMap<Long, Range> ranges = byStart.computeIfAbsent(file, absent -> new TreeMap<>());
    for (int done = 0; done < length; ) {
      long at = position + done;
      Map.Entry<Long, Range> before = ranges.floorEntry(at);
      Range range = before == null ? null : before.getValue();
      if (range == null || range.end() <= at) {
        if (length - done >= Math.min(rangeBytes, limit - at) && length - done >= MIN_RANGE_BYTES) {
          fetch(file, at, into, offset + done, length - done);
          return;
        }
        // Up to the next range at most, so that ranges never overlap.
        long end = Math.min(Math.max(limit, position + length), at + rangeBytes);
        end = Math.min(end, requireNonNullElse(ranges.higherKey(at), end));
        makeRoom(end - at, Math.max(BUDGET_BYTES, 2L * cursors * rangeBytes));
        range = new Range(file, at, new byte[(int) (end - at)]);
        fetch(file, at, range.bytes(), 0, range.bytes().length);
        ranges.put(at, range);
        heldBytes += range.bytes().length;
      }
      byLastUse.remove(range);
      byLastUse.add(range);
      int count = (int) Math.min(length - done, range.end() - at);
      System.arraycopy(range.bytes(), (int) (at - range.start()), into, offset + done, count);
      done += count;
    }
  }

  private static void fetch(Location file, long position, byte[] into, int offset, int length)
      throws IOException {
    try (Storage.Positioned in = file.storage().openPositioned(file.path())) {
      in.readFully(position, into, offset, length);
    }
  }

  private void makeRoom(long bytes, long budgetBytes) {
    for (Iterator<Range> oldest = byLastUse.iterator();
        oldest.hasNext() && heldBytes + bytes > budgetBytes; ) {
      Range range = oldest.next();
      oldest.remove();
      requireNonNull(byStart.get(range.file())).remove(range.start());
      heldBytes -= range.bytes().length;
    }
  }
}
