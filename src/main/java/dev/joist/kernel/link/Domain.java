package dev.joist.kernel.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.kernel.key.Spaces;
import dev.joist.kernel.sample.ValueCounts;
import dev.joist.kernel.value.Digits;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** What a column's values are drawn from, as far as that lets two unrelated columns overlap. */
sealed interface Domain {
  int MAX_CODE_BYTES = 4;

  /**
   * Whole numbers or days.
   *
   * @param sorted the different sampled ones
   * @param scale how many of the whole input each stands for
   */
  @SuppressWarnings("ArrayRecordComponent") // Never changed, and never compared.
  record Counted(long[] sorted, double scale) implements Domain {
    /** Returns the share of the numbers between two, and at them, that it has. */
    double density(long least, long most) {
      return Math.min(1, between(least, most) * scale / (most - least + 1.0));
    }

    int between(long least, long most) {
      return rank(most + 1) - rank(least);
    }

    private int rank(long value) {
      int found = Arrays.binarySearch(sorted, value);
      return found >= 0 ? found : -found - 1;
    }

    /**
     * Returns by how much, at most, its share of values below any one differs from another's. This
     * is Kolmogorov's distance.
     */
    double distanceTo(Counted other) {
      return IntStream.range(0, sorted.length)
          .mapToDouble(
              at ->
                  Math.abs(
                      (double) at / sorted.length
                          - (double) other.rank(sorted[at]) / other.sorted.length))
          .max()
          .orElse(0);
    }

    /** Returns the ends of its middle four fifths, which no outlier moves. */
    long low() {
      return sorted[(sorted.length - 1) / 10];
    }

    long high() {
      return sorted[sorted.length - 1 - (sorted.length - 1) / 10];
    }
  }

  /**
   * Short codes, such as those of countries.
   *
   * @param counts by their length, how many different ones it has
   * @param densities likewise, which share of all such codes that is
   */
  record Codes(List<Integer> counts, List<Double> densities) implements Domain {
    /** Returns its density at the length at which it can meet another's codes most. */
    double densityFor(Codes other) {
      return densities.get(
          IntStream.range(0, counts.size())
              .boxed()
              .max(
                  Comparator.comparingInt(
                      length -> Math.min(counts.get(length), other.counts.get(length))))
              .orElseThrow());
    }
  }

  /** Values of so many kinds that few meet by chance. */
  record Open() implements Domain {}

  static Domain of(LinkColumn column) {
    ValueCounts values = column.values;
    double scale = (double) column.sample.distinct() / values.size();
    long[] counted =
        IntStream.range(0, values.size())
            .mapToLong(number -> count(values.bytes(), values.start(number), values.end(number)))
            .filter(count -> count != Long.MIN_VALUE)
            .sorted()
            .toArray();
    if (counted.length >= 0.9 * values.size()) {
      return new Counted(
          IntStream.range(0, counted.length)
              .filter(at -> at == 0 || counted[at] != counted[at - 1])
              .mapToLong(at -> counted[at])
              .toArray(),
          scale);
    }
    int[] codes =
        IntStream.range(0, values.size())
            .filter(number -> values.end(number) - values.start(number) <= MAX_CODE_BYTES)
            .toArray();
    return codes.length < 0.9 * values.size() ? new Open() : ofCodes(values, codes, scale);
  }

  /** Returns a whole number, the day of a date, or else the least long. */
  private static long count(byte[] bytes, int from, int to) {
    int first = Spaces.skip(bytes, from, to);
    int end = Spaces.skipBack(bytes, first, to);
    if (end - first == "2026-01-01".length()
        && bytes[first + 4] == '-'
        && bytes[first + 7] == '-') {
      try {
        return LocalDate.parse(new String(bytes, first, end - first, UTF_8)).toEpochDay();
      } catch (DateTimeException noDate) {
        return Long.MIN_VALUE;
      }
    }
    int sign = bytes[first] == '-' ? -1 : 1;
    int at = sign < 0 ? first + 1 : first;
    long number = 0;
    for (;
        at < end && at - first < Digits.MAX_LONG_DIGITS && bytes[at] >= '0' && bytes[at] <= '9';
        at++) {
      number = 10 * number + (bytes[at] - '0');
    }
    for (boolean afterPoint = at < end && bytes[at] == '.';
        afterPoint && at < end && (bytes[at] == '.' || bytes[at] == '0'); ) {
      at++;
    }
    return at == end ? sign * number : Long.MIN_VALUE;
  }

  private static Domain ofCodes(ValueCounts values, int[] codes, double scale) {
    List<int[]> byLength =
        IntStream.rangeClosed(0, MAX_CODE_BYTES)
            .mapToObj(
                length ->
                    IntStream.of(codes)
                        .filter(number -> values.end(number) - values.start(number) == length)
                        .toArray())
            .toList();
    return new Codes(
        byLength.stream().map(some -> some.length).toList(),
        IntStream.range(0, byLength.size())
            .mapToObj(length -> density(values, byLength.get(length), length, scale))
            .toList());
  }

  private static double density(ValueCounts values, int[] codes, int length, double scale) {
    double all = 1;
    for (int place = 0; place < length; place++) {
      int offset = place;
      int[] letters = new int[256];
      IntStream.of(codes)
          .forEach(number -> letters[values.bytes()[values.start(number) + offset] & 0xFF]++);
      double same =
          IntStream.of(letters).mapToDouble(count -> count * (count - 1.0)).sum()
              / codes.length
              / (codes.length - 1);
      // Unrelated codes do not share a fixed part, such as the C- of C-17.
      if (codes.length < 2 || same == 1) {
        return 0;
      }
      // A rare letter widens the choice less than a common one.
      all *= Math.min(1 / same, (double) IntStream.of(letters).filter(count -> count > 0).count());
    }
    return Math.min(1, codes.length * scale / all);
  }
}
