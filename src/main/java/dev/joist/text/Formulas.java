package dev.joist.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.kernel.Spaces;
import java.util.regex.Pattern;

/** Tells which values a spreadsheet would run. */
final class Formulas {
  /** Includes the full-width forms, which East Asian versions of Excel accept. */
  private static final String STARTS = "=+-@\uFF1D\uFF0B\uFF0D\uFF20";

  private static final Pattern PLAIN_NUMBER =
      Pattern.compile("[+-](\\d++([.,]\\d++)*+\\.?|[.,]\\d++)([eE][+-]?\\d++)?");

  private Formulas() {}

  static boolean wouldRun(byte[] bytes, int from, int to) {
    if (from < to && (bytes[from] == '\t' || bytes[from] == '\r')) {
      return true;
    }
    // Some spreadsheets trim a value before they look at it.
    int first = Spaces.skip(bytes, from, to);
    if (first == to || (bytes[first] != (byte) 0xEF && STARTS.indexOf(bytes[first]) < 0)) {
      return false;
    }
    String value = new String(bytes, first, to - first, UTF_8);
    return STARTS.indexOf(value.charAt(0)) >= 0 && !PLAIN_NUMBER.matcher(value).matches();
  }
}
