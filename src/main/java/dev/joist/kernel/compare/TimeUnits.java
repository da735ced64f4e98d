package dev.joist.kernel.compare;

import java.math.BigDecimal;

/** The units in which options give a length of time. */
public final class TimeUnits {
  private TimeUnits() {}

  /** Returns the seconds of ms, s, m, h or d. */
  public static BigDecimal seconds(String unit) {
    return new BigDecimal(
        switch (unit) {
          case "ms" -> "0.001";
          case "m" -> "60";
          case "h" -> "3600";
          case "d" -> "86400";
          default -> "1";
        });
  }
}
