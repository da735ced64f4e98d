package dev.joist.logical.match;

import static java.util.Objects.requireNonNullElse;

import dev.joist.kernel.compare.TimeUnits;
import java.math.BigDecimal;
import java.util.regex.Matcher;

/**
 * How far apart two values may be.
 *
 * @param option the option that gave it
 * @param text as the user wrote it
 * @param amount in seconds, if it is a length of time
 * @param hasUnit whether it is one
 */
public record Distance(String option, String text, BigDecimal amount, boolean hasUnit) {
  private static final String FORM = "(\\d{1,100}(?:\\.\\d{1,100})?) ?(ms|s|m|h|d)?";

  /**
   * Reads one.
   *
   * @param what what to call the text in an error
   */
  static Distance parse(String option, String what, String text) {
    Matcher parts =
        MatchOptions.parse(what, text, FORM, "5, 0.25 or 31d, with ms, s, m, h or d for times");
    return new Distance(
        option,
        parts.group(),
        new BigDecimal(parts.group(1))
            .multiply(TimeUnits.seconds(requireNonNullElse(parts.group(2), "s"))),
        parts.group(2) != null);
  }

  /** Returns whether this can be a distance between times, which needs a unit unless it is zero. */
  public boolean suitsTimes() {
    return hasUnit || amount.signum() == 0;
  }
}
