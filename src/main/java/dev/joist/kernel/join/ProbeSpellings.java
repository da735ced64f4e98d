package dev.joist.kernel.join;

import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.row.Swar;
import dev.joist.kernel.stats.JoinStats;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Records how right probe rows spell the keys that they find in a table of the left, to detect
 * where cleaning has merged different keys. If the right is the build side, its table gives the
 * same information.
 */
final class ProbeSpellings {
  /** It serves only a warning, so it must not take memory that the join needs. */
  private static final int MAX_KEYS = 50_000;

  /** For each key's slot, the first label seen, and the first label that differs from it. */
  private final Map<Integer, List<byte[]>> labels = new HashMap<>();

  /**
   * Records the labels of the rows in {@code found}, whose slots are at the same indexes of {@code
   * slots}.
   */
  void add(RowBatch rows, int[] slots, long found) {
    for (long rest = found & ~rows.missing(); rest != 0; rest &= rest - 1) {
      int row = Long.numberOfTrailingZeros(rest);
      add(slots[row], rows.keyBytes(), rows.labelSpan(row));
    }
  }

  private void add(int slot, byte[] bytes, long label) {
    List<byte[]> known = labels.get(slot);
    if (known == null
        ? labels.size() < MAX_KEYS
        : known.size() == 1
            && !Span.haveSameBytes(bytes, label, known.get(0), Span.of(0, known.get(0).length))) {
      byte[] copy = Arrays.copyOfRange(bytes, Span.start(label), Span.end(label));
      labels.put(slot, known == null ? List.of(copy) : List.of(known.get(0), copy));
    }
  }

  void write(Bytes out) {
    out.addInt(labels.values().stream().mapToInt(List::size).sum());
    labels.forEach(
        (slot, known) ->
            known.forEach(
                label -> {
                  out.addInt(slot);
                  out.addWithLength(label, 0, label.length);
                }));
  }

  /** Adds what another task has written, from an index on. */
  void addWritten(byte[] bytes, int from) {
    int at = from + Integer.BYTES;
    for (int count = Swar.getInt(bytes, from); count > 0; count--) {
      long label = Span.content(bytes, at + Integer.BYTES);
      add(Swar.getInt(bytes, at), bytes, label);
      at = Span.end(label);
    }
  }

  void report(JoinStats stats) {
    labels.values().stream()
        .filter(known -> known.size() > 1)
        .forEach(known -> stats.noteMergedKeys(known.get(0), known.get(1)));
  }
}
