package dev.joist.expr.value;

import dev.joist.kernel.row.Swar;
import dev.joist.kernel.value.Digits;

/**
 * Reads short numbers that are all written as the first is, as a column's usually are. Their point
 * is then at a known distance from the end, so it need not be searched for.
 */
final class LikeNumbers {
  private static final long ZEROS = Swar.repeat('0');

  /** Added to the values of digits, this leaves the high bit clear. */
  private static final long ABOVE_NINE = Swar.repeat(0x7F - 9);

  private LikeNumbers() {}

  /**
   * Reads those of some texts that have up to eight bytes, no sign, and the first's origin and
   * decimal places. Returns the other rows.
   */
  static long read(TextValues texts, long rows, int mark, NumberValues into) {
    int first = Long.numberOfTrailingZeros(rows);
    if (texts.end(first) - texts.start(first) > Long.BYTES
        || !into.setPlain(first, texts.bytes(first), texts.start(first), texts.end(first), mark)) {
      return rows;
    }
    byte[] bytes = texts.bytes(first);
    int origin = texts.origin(first);
    int scale = into.scale(first);
    int shortest = scale == 0 ? 1 : scale + 2;
    // Each text is moved to the end of a word, and this is the lowest bit of its point.
    long point = scale == 0 ? 0 : 1L << (Byte.SIZE * (Long.BYTES - 1 - scale));
    long whole = scale == 0 ? 0 : point - 1;
    long pattern = ZEROS ^ point * ('0' ^ mark);
    long limits = ABOVE_NINE + point * 9;
    long others = 0;
    for (long rest = rows; rest != 0; rest &= rest - 1) {
      int row = Long.numberOfTrailingZeros(rest);
      int start = texts.start(row);
      int length = texts.end(row) - start;
      if (length < shortest
          || length > Long.BYTES
          || start > bytes.length - Long.BYTES
          || texts.bytes(row) != bytes
          || texts.origin(row) != origin) {
        others |= 1L << row;
        continue;
      }
      int unused = Byte.SIZE * (Long.BYTES - length);
      long digits = (Swar.word(bytes, start) ^ pattern >>> unused) << unused;
      if (((digits + limits | digits) & Swar.HIGH_BITS) != 0) {
        others |= 1L << row;
      } else {
        into.set(row, Digits.ofValues(digits + (digits & whole) * 0xFF), scale);
      }
    }
    return others;
  }
}
