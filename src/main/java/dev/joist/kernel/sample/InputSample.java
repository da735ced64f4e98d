package dev.joist.kernel.sample;

import com.dynatrace.hash4j.distinctcount.UltraLogLog;
import dev.joist.kernel.key.Readings;
import dev.joist.kernel.key.Spaces;
import dev.joist.kernel.row.BinaryCellEncoder;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.Span;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * Of some rows of an input: a random share of them, and for each column a count of its empty values
 * and a sketch of the others.
 */
public final class InputSample implements Serializable {
  private static final long serialVersionUID = 1L;

  /** A sketch takes 2 to this power of bytes, and has a standard error of 0.6%. */
  private static final int PRECISION = 14;

  private static final int MIN_PRECISION = 6;
  private static final int MAX_SKETCH_BYTES = 4 << 20;
  private static final int MAX_FOUND_VALUES = 1 << 20;

  private final long maxBytes;
  private final long[] empty;
  private final byte[][] sketches;
  private final ValueCounts[] found;
  private final int maxFound;

  /** A row is kept if its lot, which is random and not negative, is at most this. */
  private long limit;

  private List<Row> kept = new ArrayList<>();
  private long keptBytes;
  private long rows;

  /** A row's values, each after its length. An empty one has none. */
  @SuppressWarnings("ArrayRecordComponent") // Never changed, and never compared.
  private record Row(long lot, byte[] values) implements Serializable {
    static final int OVERHEAD_BYTES = 64;
  }

  /**
   * How an input is sampled.
   *
   * @param share of its rows
   * @param maxBytes the memory at which that share is halved, should the input be larger than was
   *     thought
   */
  public record Rate(int width, double share, long maxBytes) implements Serializable {
    /** Returns the rate that takes about so much memory. */
    public static Rate of(int width, long dataBytes, long rows, long bytes) {
      return new Rate(
          width,
          Math.min(1, (double) bytes / (1 + dataBytes + rows * Row.OVERHEAD_BYTES)),
          2 * bytes);
    }
  }

  public InputSample(Rate rate) {
    maxBytes = rate.maxBytes();
    limit = (long) (rate.share() * Long.MAX_VALUE);
    empty = new long[rate.width()];
    sketches = new byte[rate.width()][];
    found = new ValueCounts[rate.width()];
    maxFound = MAX_FOUND_VALUES / Math.max(1, rate.width());
    int precision =
        Math.max(
            MIN_PRECISION,
            Math.min(
                PRECISION,
                31 - Integer.numberOfLeadingZeros(MAX_SKETCH_BYTES / Math.max(1, rate.width()))));
    Arrays.setAll(sketches, column -> UltraLogLog.create(precision).getState());
    Arrays.setAll(found, column -> new ValueCounts());
  }

  /**
   * Returns what adds rows whose one cell has all their values, as a {@link BinaryCellEncoder}
   * wrote them.
   *
   * @param reading says which values are empty
   * @param seed differs between tasks
   */
  public RowBatch.Sink open(Readings.Reading reading, Probe probe, long seed) {
    return new Adder(reading, probe, seed);
  }

  private final class Adder implements RowBatch.Sink {
    private final Readings.Reading reading;
    private final Probe probe;
    private final SplittableRandom lots;
    private final UltraLogLog[] counters =
        Stream.of(sketches).map(UltraLogLog::wrap).toArray(UltraLogLog[]::new);

    /** For each column, the hashes of recent values. To see one again changes nothing. */
    private final long[][] recent =
        Stream.of(sketches)
            .map(sketch -> new long[sketch.length / Long.BYTES])
            .toArray(long[][]::new);

    private final LooseHash loose = new LooseHash();
    private final Bytes row = new Bytes();
    private final int[] next = new int[RowBatch.MAX_ROWS];

    Adder(Readings.Reading reading, Probe probe, long seed) {
      this.reading = reading;
      this.probe = probe;
      lots = new SplittableRandom(seed);
    }

    @Override
    public void accept(RowBatch batch) {
      byte[] bytes = batch.cellBytes(0);
      rows += batch.count();
      for (int number = 0; number < batch.count(); number++) {
        next[number] = Span.start(batch.cell(0, number));
        long lot = lots.nextLong() >>> 1;
        if (lot <= limit) {
          keep(new Row(lot, copy(bytes, next[number])));
        }
      }
      // Column by column, since the values of one are alike, and its sketch stays in the cache.
      for (int column = 0; column < empty.length; column++) {
        count(column, bytes, batch.count());
      }
    }

    private void count(int column, byte[] bytes, int count) {
      long[] seen = recent[column];
      for (int number = 0; number < count; number++) {
        int from = BinaryCellEncoder.start(bytes, next[number]);
        int to = BinaryCellEncoder.end(bytes, next[number]);
        next[number] = to;
        if (isEmpty(bytes, from, to)) {
          empty[column]++;
          continue;
        }
        long hash = ValueCounts.hash(bytes, from, to);
        int slot = (int) hash & (seen.length - 1);
        if (seen[slot] == hash) {
          continue;
        }
        seen[slot] = hash;
        counters[column].add(hash);
        if (!probe.isEmpty()
            && probe.has(loose.of(bytes, from, to))
            && found[column].size() < maxFound) {
          found[column].add(hash, bytes, from, to);
        }
      }
    }

    private boolean isEmpty(byte[] bytes, int from, int to) {
      return Spaces.skip(bytes, from, to) == to || reading.isNull(bytes, from, to);
    }

    private byte[] copy(byte[] bytes, int start) {
      row.clear();
      for (int column = 0, at = start; column < empty.length; column++) {
        int from = BinaryCellEncoder.start(bytes, at);
        at = BinaryCellEncoder.end(bytes, at);
        row.addWithLength(bytes, from, isEmpty(bytes, from, at) ? from : at);
      }
      return row.toArray();
    }

    @Override
    public boolean needsHashes() {
      return false;
    }
  }

  private void keep(Row row) {
    if (row.lot() <= limit) {
      kept.add(row);
      keptBytes += row.values().length + Row.OVERHEAD_BYTES;
    }
    if (keptBytes > maxBytes && kept.size() > 1) {
      lowerLimit(limit / 2);
    }
  }

  private void lowerLimit(long lower) {
    List<Row> before = kept;
    limit = lower;
    kept = new ArrayList<>();
    keptBytes = 0;
    before.forEach(this::keep);
  }

  /** Adds the sample of other rows, which stays as it is. */
  public void add(InputSample other) {
    if (other.limit < limit) {
      lowerLimit(other.limit);
    }
    other.kept.forEach(this::keep);
    rows += other.rows;
    for (int column = 0; column < empty.length; column++) {
      empty[column] += other.empty[column];
      UltraLogLog.wrap(sketches[column]).add(UltraLogLog.wrap(other.sketches[column]));
      found[column].addValues(other.found[column], maxFound);
    }
  }

  /** Returns an empty sample that this one can be added to. */
  public InputSample emptyTwin() {
    return new InputSample(new Rate(width(), 1, maxBytes));
  }

  public int width() {
    return empty.length;
  }

  public long rows() {
    return rows;
  }

  /** Returns whether it has every row, so that whatever is counted in it is exact. */
  public boolean isWhole() {
    return kept.size() == rows;
  }

  /** Returns the share of the rows that it has. */
  public double share() {
    return isWhole() ? 1 : (double) kept.size() / rows;
  }

  /** Returns its columns. Their rows are in the order of their lots, whichever task ended first. */
  public List<SampledColumn> columns() {
    List<Row> sorted = kept.stream().sorted(Comparator.comparingLong(Row::lot)).toList();
    int[] next = new int[sorted.size()];
    List<SampledColumn> columns = new ArrayList<>();
    for (int column = 0; column < empty.length; column++) {
      ValueCounts values = new ValueCounts();
      int[] ofRows = new int[sorted.size()];
      for (int row = 0; row < ofRows.length; row++) {
        byte[] bytes = sorted.get(row).values();
        int from = Bytes.contentStart(bytes, next[row]);
        int to = Bytes.contentEnd(bytes, next[row]);
        next[row] = to;
        ofRows[row] =
            from == to
                ? SampledColumn.EMPTY
                : values.add(ValueCounts.hash(bytes, from, to), bytes, from, to);
      }
      long filled = rows - empty[column];
      long estimate = Math.round(UltraLogLog.wrap(sketches[column]).getDistinctCountEstimate());
      columns.add(
          new SampledColumn(
              values,
              ofRows,
              filled,
              isWhole() ? values.size() : Math.min(filled, Math.max(values.size(), estimate)),
              found[column]));
    }
    return columns;
  }
}
