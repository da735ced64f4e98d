package dev.joist.kernel.value;

import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Swar;

/**
 * Spells a number with a decimal comma. Among texts that have one, its point would be read as
 * grouping thousands.
 */
public final class DecimalCommas {
  /** For the text of a number. */
  public static final Conversion OF_TEXT = DecimalCommas::add;

  /** For a JSON value of any kind. A number with a point becomes a string. */
  public static final Conversion OF_JSON = DecimalCommas::addJson;

  private DecimalCommas() {}

  private static void add(byte[] bytes, int from, int to, Bytes out) {
    for (int at = from; at < to; at++) {
      out.add(bytes[at] == '.' ? ',' : bytes[at]);
    }
  }

  private static void addJson(byte[] bytes, int from, int to, Bytes out) {
    if ((bytes[from] == '-' || Character.isDigit(bytes[from]))
        && Swar.indexOf(bytes, from, to, '.') < to) {
      out.add('"');
      add(bytes, from, to, out);
      out.add('"');
    } else {
      out.add(bytes, from, to);
    }
  }
}
