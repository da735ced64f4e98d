package dev.joist.kernel.join;

import dev.joist.kernel.compare.Segments;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.function.IntUnaryOperator;

/**
 * How often the ranges of some {@link Segments} were found. A left row is counted where it begins
 * and ends, so one that overlaps many ranges costs no more than another.
 */
public final class SegmentCounts {
  private final Segments segments;

  /** The left rows that begin in each segment. */
  private final MatchCounts beginning;

  /**
   * For each segment, how many more left rows reach into it than into the one before. Points leave
   * it empty.
   */
  private int[] steps = new int[0];

  SegmentCounts(Segments segments) {
    this.segments = segments;
    beginning = new MatchCounts(segments.count());
  }

  void add(int[] froms, int[] tos, long rows) {
    beginning.increment(froms, rows);
    for (long rest = froms == tos ? 0 : rows; rest != 0; rest &= rest - 1) {
      int row = Long.numberOfTrailingZeros(rest);
      steps()[froms[row] + 1]++;
      steps[tos[row] + 1]--;
    }
  }

  private int[] steps() {
    if (steps.length == 0) {
      steps = new int[segments.count() + 1];
    }
    return steps;
  }

  byte[] bytes() {
    ByteBuffer all =
        ByteBuffer.allocate(beginning.bytes().length + Integer.BYTES * (1 + steps.length));
    all.put(beginning.bytes()).asIntBuffer().put(steps.length).put(steps);
    return all.array();
  }

  /** Merges the {@link #bytes} of another task's counts for identical segments. */
  void add(byte[] others) {
    beginning.add(others);
    int from = beginning.bytes().length;
    IntBuffer more = ByteBuffer.wrap(others, from, others.length - from).asIntBuffer();
    for (int segment = 0, count = more.get(); segment < count; segment++) {
      steps()[segment] += more.get();
    }
  }

  /** Returns what gives each range's matches: 0, 1, or 2 for more. */
  public IntUnaryOperator ofRanges() {
    int[] begun = new int[segments.count() + 1];
    int[] reaching = steps.clone();
    for (int segment = 1; segment < begun.length; segment++) {
      begun[segment] = begun[segment - 1] + beginning.count(segment - 1);
    }
    for (int segment = 1; segment < reaching.length; segment++) {
      reaching[segment] += reaching[segment - 1];
    }
    return range -> {
      int start = segments.start(range);
      int end = segments.end(range);
      long earlier =
          reaching.length == 0 || start == end ? 0 : Integer.toUnsignedLong(reaching[start]);
      return (int) Math.min(2, earlier + begun[end] - begun[start]);
    };
  }
}
