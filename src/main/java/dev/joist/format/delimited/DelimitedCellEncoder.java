package dev.joist.format.delimited;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.job.Output;
import dev.joist.kernel.key.Spaces;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.row.ReversibleCellEncoder;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.row.Swar;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes RFC 4180 text in UTF-8, quoted only where it has to be. */
public final class DelimitedCellEncoder implements ReversibleCellEncoder {
  private static final long serialVersionUID = 1L;

  private static final long QUOTES = Swar.repeat('"');

  private final byte[] delimiter;
  private final byte[] fill;
  private final byte[] nullText;
  private final boolean excel;
  private final boolean quotesEmpty;
  private final boolean quotesEmptyNull;
  private final boolean isOnlyColumn;

  /** A format for rows of this width. */
  public DelimitedCellEncoder(String delimiter, Output options, int width) {
    nullText = withSlack(options.nullText());
    this.delimiter = delimiter.getBytes(UTF_8);
    fill = withSlack(options.fill());
    excel = options.excel();
    isOnlyColumn = width == 1;
    // Alone on its line, an empty value would be a blank line.
    quotesEmpty = options.quoteEmpty() || isOnlyColumn;
    quotesEmptyNull = !options.quoteEmpty() && isOnlyColumn;
  }

  private static byte[] withSlack(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    return Arrays.copyOf(bytes, bytes.length + Swar.SLACK_BYTES);
  }

  @Override
  public boolean copiesTextSeparatedBy(int separator) {
    return delimiter.length == 1 && separator == delimiter[0] && !excel && !quotesEmpty;
  }

  @Override
  public boolean writesNumbersBare() {
    return copiesTextSeparatedBy(delimiter[0])
        && ",;|\t".indexOf(delimiter[0]) >= 0
        && nullText.length == Swar.SLACK_BYTES;
  }

  @Override
  public void write(ColumnVector[] columns, int row, Bytes out) {
    for (int i = 0; i < columns.length; i++) {
      if (i > 0) {
        out.add(delimiter);
      }
      ColumnVector column = columns[i];
      if (column.isNull(row)) {
        standIn(nullText, out);
      } else {
        value(column.bytes(), column.start(row), column.end(row), out);
      }
    }
  }

  @Override
  public void write(ColumnVector[] columns, int rows, Bytes out, long[] spans) {
    boolean usual =
        delimiter.length == 1 && !excel && !isOnlyColumn && nullText.length == Swar.SLACK_BYTES;
    if (!usual || !ColumnwiseText.tryWrite(columns, rows, delimiter[0], quotesEmpty, out, spans)) {
      ReversibleCellEncoder.super.write(columns, rows, out, spans);
    }
  }

  private void standIn(byte[] text, Bytes out) {
    if (text.length > Swar.SLACK_BYTES || quotesEmptyNull) {
      value(text, 0, text.length - Swar.SLACK_BYTES, out);
    }
  }

  private void value(byte[] bytes, int from, int to, Bytes out) {
    Bytes disarmed = excel ? Formulas.disarmInside(bytes, from, to, delimiter[0]) : null;
    if (disarmed == null) {
      value(bytes, from, to, needsQuotes(bytes, from, to), out);
    } else {
      value(disarmed.array(), 0, disarmed.size(), true, out);
    }
  }

  private void value(byte[] bytes, int from, int to, boolean needsQuotes, Bytes out) {
    boolean disarm = excel && Formulas.wouldRun(bytes, from, to);
    boolean quoted = needsQuotes || (disarm && delimiter[0] == '\'');
    if (quoted) {
      out.add('"');
    }
    if (disarm) {
      out.add('\'');
    }
    int copied = from;
    for (int at = from; quoted && at < to; at += Long.BYTES) {
      long quotes = Swar.equalBytes(Swar.word(bytes, at), QUOTES) & within(at, to);
      for (; quotes != 0; quotes &= quotes - 1) {
        // The quote ends one stretch and begins the next, so it is written twice.
        int quote = at + (Long.numberOfTrailingZeros(quotes) >>> 3);
        out.add(bytes, copied, quote + 1);
        copied = quote;
      }
    }
    out.add(bytes, copied, to);
    if (quoted) {
      out.add('"');
    }
  }

  private boolean needsQuotes(byte[] bytes, int from, int to) {
    long delimiters = delimiter.length == 1 ? Swar.repeat(delimiter[0]) : QUOTES;
    for (int at = from; at < to; at += Long.BYTES) {
      long found = ColumnwiseText.specialBytes(Swar.word(bytes, at), delimiters);
      if ((found & within(at, to)) != 0) {
        return true;
      }
    }
    return (quotesEmpty && from == to)
        || (isOnlyColumn && isNoRowByItself(bytes, from, to))
        || (delimiter.length > 1 && splitsEarly(bytes, from, to));
  }

  /** A line of spaces is blank, and at a line of {@code \.} PostgreSQL ends its load. */
  private static boolean isNoRowByItself(byte[] bytes, int from, int to) {
    return Spaces.skip(bytes, from, to) == to
        || (to - from == 2 && bytes[from] == '\\' && bytes[from + 1] == '.');
  }

  private static long within(int at, int to) {
    return Swar.firstBytes(Math.min(Long.BYTES, to - at));
  }

  /** Whether a long delimiter begins inside a value, even one that only the next completes. */
  private boolean splitsEarly(byte[] bytes, int from, int to) {
    for (int at = from; at < to; at++) {
      int inside = Math.min(delimiter.length, to - at);
      if (Arrays.equals(bytes, at, at + inside, delimiter, 0, inside)
          && Arrays.equals(
              delimiter, inside, delimiter.length, delimiter, 0, delimiter.length - inside)) {
        return true;
      }
    }
    return false;
  }

  /**
   * Decodes a cell. This is correct only for a one-byte delimiter, and with no option that changes
   * values.
   */
  @Override
  public void decode(byte[] bytes, long cell, Bytes out) {
    int end = Span.end(cell);
    for (int at = Span.start(cell); at <= end; at++) {
      if (at < end && bytes[at] == '"') {
        at = decodeQuoted(bytes, at + 1, end, out);
        continue;
      }
      int from = at;
      at = Swar.indexOf(bytes, from, end, delimiter[0]);
      if (at == from && quotesEmpty) {
        out.addNull();
      } else {
        out.addWithLength(bytes, from, at);
      }
    }
  }

  /** Like {@link #decode}, this needs a one-byte delimiter, and no option that changes values. */
  @Override
  public void splice(byte[] bytes, long cell, byte[] values, long[] replacements, Bytes out) {
    int copied = Span.start(cell);
    int at = copied;
    for (long replacement : replacements) {
      int end = valueEnd(bytes, at, Span.end(cell));
      if (replacement != 0) {
        out.add(bytes, copied, at);
        value(values, Span.start(replacement), Span.end(replacement), out);
        copied = end;
      }
      at = end + 1;
    }
    out.add(bytes, copied, Span.end(cell));
  }

  private int valueEnd(byte[] bytes, int from, int end) {
    int at = from;
    while (at < end && bytes[at] == '"') {
      at = Swar.indexOf(bytes, at + 1, end, '"') + 1;
    }
    return Swar.indexOf(bytes, at, end, delimiter[0]);
  }

  /** Returns the index after the closing quote. */
  private static int decodeQuoted(byte[] bytes, int from, int end, Bytes out) {
    int length = out.openLength();
    int at = from;
    while (true) {
      int quote = Swar.indexOf(bytes, at, end, '"');
      boolean doubled = quote + 1 < end && bytes[quote + 1] == '"';
      out.add(bytes, at, doubled ? quote + 1 : quote);
      if (!doubled) {
        out.closeLength(length);
        return quote + 1;
      }
      at = quote + 2;
    }
  }

  @Override
  public ReversibleCellEncoder withNulls() {
    return new DelimitedCellEncoder(
        new String(delimiter, UTF_8), Output.to("-").withQuoteEmpty(true), 2);
  }

  @Override
  public byte[] constant(@Nullable String text) {
    Bytes out = new Bytes();
    if (text == null) {
      standIn(fill, out);
    } else {
      byte[] bytes = withSlack(text);
      value(bytes, 0, bytes.length - Swar.SLACK_BYTES, out);
    }
    return out.toArray();
  }

  @Override
  public byte[] delimiter() {
    return delimiter.clone();
  }

  @Override
  public byte[] rowEnd() {
    return (excel ? "\r\n" : "\n").getBytes(UTF_8);
  }

  /** What a file begins with: a byte-order mark for a spreadsheet, then any names. */
  public String preamble(List<String> names) {
    Bytes header = new Bytes();
    if (!names.isEmpty()) {
      writeRow(names, header);
    }
    return (excel ? "\uFEFF" : "") + new String(header.toArray(), UTF_8);
  }

  /** Outputs whose encoders are equal share their cells. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof DelimitedCellEncoder encoder
        && Arrays.equals(delimiter, encoder.delimiter)
        && Arrays.equals(fill, encoder.fill)
        && Arrays.equals(nullText, encoder.nullText)
        && excel == encoder.excel
        && quotesEmpty == encoder.quotesEmpty
        && quotesEmptyNull == encoder.quotesEmptyNull
        && isOnlyColumn == encoder.isOnlyColumn;
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(delimiter);
  }
}
