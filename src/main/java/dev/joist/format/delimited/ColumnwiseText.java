package dev.joist.format.delimited;

import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.row.Swar;
import java.util.Arrays;

/**
 * Writes a batch's cells one column after another. A column's values are of much the same length,
 * so each takes the same few words, in a loop whose end the processor can predict.
 */
final class ColumnwiseText {
  private static final int MAX_VALUE_BYTES = 64;
  private static final long QUOTES = Swar.repeat('"');
  private static final long LINE_FEEDS = Swar.repeat('\n');
  private static final long RETURNS = Swar.repeat('\r');

  private ColumnwiseText() {}

  /** Writes nulls as empty values. Returns false, having written nothing, if a value is long. */
  static boolean tryWrite(
      ColumnVector[] columns,
      int rows,
      byte delimiter,
      boolean quotesEmpty,
      Bytes out,
      long[] spans) {
    Arrays.fill(spans, 0, rows, MAX_VALUE_BYTES + Long.BYTES);
    int[] longest = new int[columns.length];
    for (int column = 0; column < columns.length; column++) {
      longest[column] = addRoom(columns[column], rows, spans);
      if (longest[column] > MAX_VALUE_BYTES) {
        return false;
      }
    }
    for (int row = 0; row < rows; row++) {
      int start = out.extend((int) spans[row]);
      // Each value moves the end past a delimiter and itself, but the first has no delimiter.
      spans[row] = Span.of(start + 1, start);
    }
    for (int column = 0; column < columns.length; column++) {
      long quoted = quotesEmpty ? emptyTexts(columns[column], rows) : 0;
      append(columns[column], rows, longest[column], quoted, delimiter, out.array(), spans);
    }
    return true;
  }

  /** Adds what each value would take if it were all quotes, and returns the longest's length. */
  private static int addRoom(ColumnVector column, int rows, long[] sums) {
    int longest = 0;
    for (int row = 0; row < rows; row++) {
      int length = column.end(row) - column.start(row);
      sums[row] += 2L * length + 3;
      longest = Math.max(longest, length);
    }
    return longest;
  }

  private static long emptyTexts(ColumnVector column, int rows) {
    long empty = 0;
    for (int row = 0; row < rows; row++) {
      empty |= (Span.length(column.span(row)) - 1L) >>> 63 << row;
    }
    return empty & ~column.nulls();
  }

  private static void append(
      ColumnVector column,
      int rows,
      int longest,
      long quotedRows,
      byte delimiter,
      byte[] into,
      long[] spans) {
    byte[] bytes = column.bytes();
    long delimiters = Swar.repeat(delimiter);
    for (int row = 0; row < rows; row++) {
      int from = column.start(row);
      int length = column.end(row) - from;
      int at = Span.end(spans[row]);
      into[at++] = delimiter;
      long special = quotedRows >>> row & 1;
      for (int done = 0; done < longest; done += Long.BYTES) {
        int offset = Math.min(done, length);
        long word = Swar.word(bytes, from + offset);
        Swar.setWord(into, at + done, word);
        special |=
            specialBytes(word, delimiters) & Swar.firstBytes(Math.min(Long.BYTES, length - offset));
      }
      int end = special == 0 ? at + length : quote(bytes, from, from + length, into, at);
      spans[row] = Span.of(Span.start(spans[row]), end);
    }
  }

  /** Marks the bytes of a word that call for quotes. */
  static long specialBytes(long word, long delimiters) {
    return Swar.equalBytes(word, QUOTES)
        | Swar.equalBytes(word, LINE_FEEDS)
        | Swar.equalBytes(word, RETURNS)
        | Swar.equalBytes(word, delimiters);
  }

  private static int quote(byte[] bytes, int from, int to, byte[] into, int start) {
    int end = start;
    into[end++] = '"';
    for (int at = from; at < to; at++) {
      into[end++] = bytes[at];
      if (bytes[at] == '"') {
        into[end++] = '"';
      }
    }
    into[end++] = '"';
    return end;
  }
}
