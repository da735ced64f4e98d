package dev.joist.kernel.sample;

import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Some values of each column of one input, to look for in all of another. A sample of a large input
 * alone would miss the few rows that a short list refers to.
 *
 * @param hashes their {@link LooseHash}es
 * @param bits one is set for each hash. Most lookups end there, at a branch that is easy to
 *     predict.
 * @param limits for each column, the greatest hash that was taken. All its sampled values up to
 *     that are.
 */
@SuppressWarnings("ArrayRecordComponent") // Never changed, and never compared.
public record Probe(HashNumbers hashes, BitSet bits, long[] limits) implements Serializable {
  public static final Probe NONE = new Probe(new HashNumbers(), new BitSet(), new long[0]);

  /** With more, looking a value up would miss the processor's cache. */
  private static final int MAX_VALUES = 60_000;

  private static final int BITS = 1 << 21;
  private static final int MIN_VALUES_OF_COLUMN = 100;

  public static Probe of(InputSample sample) {
    Probe probe = new Probe(new HashNumbers(), new BitSet(), new long[sample.width()]);
    int most = Math.max(MIN_VALUES_OF_COLUMN, MAX_VALUES / Math.max(1, sample.width()));
    LooseHash loose = new LooseHash();
    List<SampledColumn> columns = sample.columns();
    for (int column = 0; column < sample.width(); column++) {
      ValueCounts values = columns.get(column).values();
      long[] sorted =
          IntStream.range(0, values.size())
              .mapToLong(
                  number -> loose.of(values.bytes(), values.start(number), values.end(number)))
              .sorted()
              .toArray();
      Arrays.stream(sorted).limit(most).forEach(probe::add);
      probe.limits[column] = sorted.length <= most ? Long.MAX_VALUE : sorted[most - 1];
    }
    return probe;
  }

  private void add(long hash) {
    hashes.add(hash);
    bits.set(bitOf(hash));
  }

  boolean has(long hash) {
    return bits.get(bitOf(hash)) && hashes.find(hash) != HashNumbers.ABSENT;
  }

  private static int bitOf(long hash) {
    return (int) hash & (BITS - 1);
  }

  public boolean isEmpty() {
    return limits.length == 0;
  }
}
