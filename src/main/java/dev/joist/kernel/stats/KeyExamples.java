package dev.joist.kernel.stats;

import dev.joist.kernel.key.KeyLabels;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.row.Swar;
import dev.joist.report.Key;
import dev.joist.report.WouldMatch;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The five lowest distinct labels offered. Unlike the first five, these are the same however the
 * rows were split, ordered or retried.
 */
public final class KeyExamples implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final int MAX_EXAMPLES = 5;

  private final ArrayList<byte[]> lowest = new ArrayList<>();

  /**
   * The first eight bytes of the highest label that is kept, once the list is full. Most labels are
   * rejected by comparing with this alone.
   */
  private long bar = -1;

  void offer(Row row) {
    offerUnlessHigh(row.bytes(), row.labelSpan());
  }

  /** Offers a set of a batch's rows. */
  void offer(RowBatch batch, long rows) {
    for (long rest = rows; rest != 0; rest &= rest - 1) {
      offerUnlessHigh(batch.keyBytes(), batch.labelSpan(Long.numberOfTrailingZeros(rest)));
    }
  }

  private void offerUnlessHigh(byte[] bytes, long label) {
    int from = Span.start(label);
    long head = Swar.word(bytes, from) & Swar.firstBytes(Math.min(Long.BYTES, Span.length(label)));
    if (Long.compareUnsigned(Long.reverseBytes(head), bar) <= 0) {
      offer(bytes, from, Span.end(label));
    }
  }

  void offer(byte[] bytes, int from, int to) {
    int place = lowest.size();
    for (; place > 0; place--) {
      byte[] held = lowest.get(place - 1);
      int order = Arrays.compareUnsigned(bytes, from, to, held, 0, held.length);
      if (order == 0) {
        return;
      }
      if (order > 0) {
        break;
      }
    }
    if (place < MAX_EXAMPLES) {
      lowest.add(place, Arrays.copyOfRange(bytes, from, to));
      if (lowest.size() > MAX_EXAMPLES) {
        lowest.remove(MAX_EXAMPLES);
      }
      if (lowest.size() == MAX_EXAMPLES) {
        bar =
            Long.reverseBytes(
                Swar.word(Arrays.copyOf(lowest.get(MAX_EXAMPLES - 1), Long.BYTES), 0));
      }
    }
  }

  void offerPair(byte[] one, byte[] other) {
    Bytes pair = new Bytes();
    pair.add(one);
    pair.add(KeyLabels.BETWEEN_LABELS);
    pair.add(other);
    offer(pair.array(), 0, pair.size());
  }

  void add(KeyExamples other) {
    other.lowest.forEach(label -> offer(label, 0, label.length));
  }

  public List<Key> keys() {
    return lowest.stream().map(KeyLabels::key).toList();
  }

  List<WouldMatch.Example> pairs() {
    return lowest.stream()
        .map(both -> KeyLabels.split(both, KeyLabels.BETWEEN_LABELS))
        .map(
            labels ->
                new WouldMatch.Example(KeyLabels.key(labels.get(0)), KeyLabels.key(labels.get(1))))
        .toList();
  }
}
