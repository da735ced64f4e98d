package dev.joist.kernel.cut;

import dev.joist.kernel.compare.SortValue;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Consecutive ranges of compared values, which hold about equal shares of a sample. A poor sample
 * makes them uneven, and changes no result. Once made it is only read.
 */
public final class ValueRanges {
  /** The two longs of the value with which each range begins. The first range has no bound. */
  private final long[] highs;

  private final long[] lows;

  /** So many ranges, which are the same in whatever order the samples come. */
  public ValueRanges(Iterable<ValueSample> samples, int count) {
    List<long[]> values = new ArrayList<>();
    for (ValueSample sample : samples) {
      for (int i = 0; i < sample.size(); i++) {
        values.add(new long[] {sample.high(i), sample.low(i)});
      }
    }
    values.sort(Arrays::compare);
    highs = new long[count];
    lows = new long[count];
    for (int range = 1; range < count && !values.isEmpty(); range++) {
      long[] bound = values.get((int) ((long) range * values.size() / count));
      highs[range] = bound[0];
      lows[range] = bound[1];
    }
  }

  /** Returns the last range that begins at or below a value. */
  int rangeOf(SortValue value) {
    int range = 0;
    for (int length = highs.length; length > 1; length -= length >> 1) {
      int middle = range + (length >> 1);
      boolean reached =
          highs[middle] == value.high()
              ? lows[middle] <= value.low()
              : highs[middle] < value.high();
      range += reached ? length >> 1 : 0;
    }
    return range;
  }
}
