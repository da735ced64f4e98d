package dev.joist.kernel.key;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.CellEncoder;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.row.Swar;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Encodes the cell that carries the currency of an amount that a join matches on. The cell holds
 * the mark's number and the amount as written, and is empty if the amount names no currency.
 * Thread-safe.
 */
public final class CurrencyEncoder implements CellEncoder {
  private final Column column;
  private final Readings readings;
  private final @Nullable Extractor extractor;

  /**
   * One side's column of amounts.
   *
   * @param join the number of the join that matches on it
   * @param place its number among that join's amounts, which the other side's column shares
   * @param name its name, for messages
   * @param extract the pattern that finds the amount in a value, or null if the whole value is the
   *     amount
   */
  public record Column(int join, int place, String name, @Nullable String extract)
      implements Serializable {}

  public CurrencyEncoder(Column column, List<KeyRule.Conventions> conventions) {
    this.column = column;
    readings = new Readings(conventions);
    extractor = column.extract() == null ? null : new Extractor(column.extract());
  }

  public Column column() {
    return column;
  }

  /** Returns the mark in a cell, among the {@link Currencies}. */
  public static int mark(byte[] bytes, long cell) {
    return Span.length(cell) == 0 ? Currencies.NONE : Swar.getInt(bytes, Span.start(cell));
  }

  /** Returns the amount in a cell that has a mark. */
  public static String amount(byte[] bytes, long cell) {
    return new String(
        bytes, Span.start(cell) + Integer.BYTES, Span.length(cell) - Integer.BYTES, UTF_8);
  }

  @Override
  public void write(ColumnVector[] columns, int row, Bytes out) {
    ColumnVector own = columns[0];
    write(own.origin(), own.bytes(), own.start(row), own.end(row), out);
  }

  private void write(int origin, byte[] bytes, int from, int to, Bytes out) {
    if (extractor == null && KeyPart.isAscii(bytes, from, to)) {
      boolean bare =
          from == to || (Character.isDigit(bytes[from]) && Character.isDigit(bytes[to - 1]));
      if (!bare) {
        writeAmount(origin, bytes, from, to, out);
      }
      return;
    }
    String value = Spellings.withoutInvisible(new String(bytes, from, to - from, UTF_8));
    byte[] amount = (extractor == null ? value : extractor.extract(value)).getBytes(UTF_8);
    writeAmount(origin, amount, 0, amount.length, out);
  }

  private void writeAmount(int origin, byte[] bytes, int from, int to, Bytes out) {
    int start = out.size();
    int mark = Amounts.addPlain(bytes, from, to, readings.of(origin).decimalComma(), out);
    out.truncate(start);
    if (mark > Currencies.NONE) {
      out.addInt(mark);
      out.add(bytes, from, to);
    }
  }

  @Override
  public byte[] constant(@Nullable String value) {
    return new byte[0];
  }

  /**
   * Compares by value, because the cells of an intermediate record are looked up by equality, even
   * after serialization.
   */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof CurrencyEncoder encoder && column.equals(encoder.column);
  }

  @Override
  public int hashCode() {
    return column.hashCode();
  }
}
