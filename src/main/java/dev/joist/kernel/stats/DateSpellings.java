package dev.joist.kernel.stats;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.kernel.key.DateText;
import dev.joist.kernel.key.Dates;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The patterns in which the values of one key column are dates, counted in any order. */
public final class DateSpellings implements Serializable {
  /** The one pattern that needs no option. */
  public static final String ISO = "yyyy-MM-dd";

  private static final long serialVersionUID = 1L;

  private final TreeMap<String, Tally> tallies = new TreeMap<>();
  private boolean hasLeadingZeros;
  private boolean hasSingleDigits;

  /**
   * The tally of the last date, if it was ISO with no single digits. Values of the same shape can
   * then be counted without parsing.
   */
  private transient @Nullable Tally last;

  private static final class Tally implements Serializable {
    private static final long serialVersionUID = 1L;

    private long keys;

    /** The lowest value, which is the same however the keys are split. */
    private byte[] example = new byte[0];

    void add(long more, byte[] value) {
      if (keys == 0 || Arrays.compareUnsigned(value, example) < 0) {
        example = value;
      }
      keys += more;
    }
  }

  /**
   * How most of a column's dates are spelled.
   *
   * @param patterns several if no value tells them apart
   * @param example a value that they all read
   */
  public record Spelling(List<String> patterns, String example) {}

  void count(byte[] bytes, int from, int to) {
    if (last != null && hasLeadingZeros && followsInSameShape(last.example, bytes, from, to)) {
      last.keys++;
      return;
    }
    if (!DateText.mayBe(bytes, from, to)) {
      return;
    }
    DateText date = DateText.of(new String(bytes, from, to - from, UTF_8));
    List<String> patterns = date == null ? List.of() : date.patterns();
    if (date == null || patterns.isEmpty()) {
      return;
    }
    hasLeadingZeros |= date.hasLeadingZero();
    hasSingleDigits |= date.hasSingleDigit();
    for (String pattern : patterns) {
      Tally tally = tallies.computeIfAbsent(pattern, absent -> new Tally());
      tally.add(1, Arrays.copyOfRange(bytes, from, to));
      last = pattern.startsWith(ISO) && !date.hasSingleDigit() ? tally : null;
    }
  }

  /**
   * Returns whether a value differs from the example only in its digits, and does not sort before
   * it. This saves a column of ISO timestamps from being parsed value by value.
   */
  private static boolean followsInSameShape(byte[] example, byte[] bytes, int from, int to) {
    if (to - from != example.length) {
      return false;
    }
    for (int at = 0; at < example.length; at++) {
      if (bytes[from + at] != example[at]
          && !(Character.isDigit(bytes[from + at]) && Character.isDigit(example[at]))) {
        return false;
      }
    }
    return Arrays.compareUnsigned(bytes, from, to, example, 0, example.length) >= 0;
  }

  void add(DateSpellings other) {
    other.tallies.forEach(
        (pattern, tally) ->
            tallies.computeIfAbsent(pattern, absent -> new Tally()).add(tally.keys, tally.example));
    hasLeadingZeros |= other.hasLeadingZeros;
    hasSingleDigits |= other.hasSingleDigits;
  }

  /**
   * Returns the commonest spelling, or null if no value is a date. ISO is returned only if there is
   * no other.
   */
  public @Nullable Spelling commonest() {
    Map<String, Tally> candidates = new TreeMap<>(tallies);
    if (candidates.size() > 1) {
      candidates.remove(ISO);
    }
    long most = candidates.values().stream().mapToLong(tally -> tally.keys).max().orElse(0);
    candidates.values().removeIf(tally -> tally.keys < most);
    if (candidates.isEmpty()) {
      return null;
    }
    String example = new String(candidates.values().iterator().next().example, UTF_8);
    List<String> patterns = Dates.fitting(List.copyOf(candidates.keySet()), example);
    return patterns.isEmpty() ? null : new Spelling(patterns, example);
  }

  /** Returns whether one column writes 01 for a day or a month where the other writes 1. */
  public boolean padsUnlike(DateSpellings other) {
    return hasLeadingZeros != other.hasLeadingZeros && hasSingleDigits != other.hasSingleDigits;
  }
}
