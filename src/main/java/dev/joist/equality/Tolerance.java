package dev.joist.equality;

import dev.joist.job.InvalidJobException;
import dev.joist.kernel.compare.TimeUnits;
import dev.joist.words.Phrases;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How far apart two values of a diff may be.
 *
 * @param amount a distance, a share of the old value, or a number of seconds
 */
public record Tolerance(Kind kind, BigDecimal amount) implements Serializable {
  private static final Pattern FORM =
      Pattern.compile("(\\d{0,100}\\.?\\d{1,100}(?:[eE][-+]?\\d{1,3})?) ?(%|ms|s|m|h|d)?");

  /** What its amount is. */
  public enum Kind {
    DISTANCE,
    SHARE,
    TIME
  }

  public static Tolerance parse(String text) {
    Matcher parts = FORM.matcher(text.strip());
    if (!parts.matches()) {
      throw new InvalidJobException(
          Phrases.quoted(text)
              + " is no tolerance. Give a number such as 0.01, a share such as 0.1%, or a time such as 2s.");
    }
    BigDecimal amount = new BigDecimal(parts.group(1));
    String unit = parts.group(2);
    if (unit == null) {
      return new Tolerance(Kind.DISTANCE, amount);
    }
    return unit.equals("%")
        ? new Tolerance(Kind.SHARE, amount.movePointLeft(2))
        : new Tolerance(Kind.TIME, amount.multiply(TimeUnits.seconds(unit)));
  }

  public boolean isForTimes() {
    return kind == Kind.TIME;
  }

  boolean allows(BigDecimal before, BigDecimal after) {
    return before
            .subtract(after)
            .abs()
            .compareTo(kind == Kind.SHARE ? amount.multiply(before.abs()) : amount)
        <= 0;
  }
}
