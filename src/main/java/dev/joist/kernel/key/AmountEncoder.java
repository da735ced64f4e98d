package dev.joist.kernel.key;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.job.InvalidJobException;
import dev.joist.kernel.row.BadValueException;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.CellEncoder;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.row.Swar;
import dev.joist.kernel.value.Digits;
import dev.joist.words.Phrases;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Encodes the cell of a summed column: the amount as a {@link Amounts#addPlain bare decimal},
 * followed by a space and its currency if it names one. The cell is empty if the row has no value.
 */
public final class AmountEncoder implements CellEncoder {
  /** A space, and the number of a mark among the {@link Currencies}. */
  private static final int CURRENCY_BYTES = 1 + Integer.BYTES;

  private final String name;
  private final Readings readings;

  public AmountEncoder(String name, List<KeyRule.Conventions> conventions) {
    this.name = name;
    readings = new Readings(conventions);
  }

  @Override
  public boolean mayRefuse() {
    return true;
  }

  @Override
  public void write(ColumnVector[] columns, int row, Bytes out) {
    ColumnVector column = columns[0];
    write(column.origin(), column.bytes(), column.start(row), column.end(row), out);
  }

  private void write(int origin, byte[] bytes, int start, int end, Bytes out) {
    Readings.Reading reading = readings.of(origin);
    int from = Spaces.skip(bytes, start, end);
    int to = Spaces.skipBack(bytes, from, end);
    if (reading.isNull(bytes, from, to)) {
      return;
    }
    int currency = Amounts.addPlain(bytes, from, to, reading.decimalComma(), out);
    if (currency > Currencies.NONE) {
      out.add(' ');
      out.addInt(currency);
    } else if (currency == Amounts.NOT_AN_AMOUNT) {
      throw new BadValueException(
          Phrases.quoted(new String(bytes, from, to - from, UTF_8))
              + " in column "
              + Phrases.quoted(name)
              + " is not an amount",
          Amounts.hasDebitMark(bytes, from, to)
              ? Amounts.DEBIT_MARK_ADVICE
              : "Use "
                  + (reading.decimalComma() ? "" : "--decimal-comma for 1.250,5, ")
                  + "--null-value if it stands for none, or --rejects FILE to set such rows aside.");
    }
  }

  /** Returns the mark of a cell's currency. */
  public static int currency(byte[] bytes, long cell) {
    int end = plainEnd(bytes, cell);
    return end == Span.end(cell) ? Currencies.NONE : Swar.getInt(bytes, end + 1);
  }

  /** Returns where the decimal in a cell ends. */
  public static int plainEnd(byte[] bytes, long cell) {
    int space = Span.end(cell) - CURRENCY_BYTES;
    return space > Span.start(cell) && bytes[space] == ' ' ? space : Span.end(cell);
  }

  /** Returns the amount in a cell that is not empty. */
  public static BigDecimal amount(byte[] bytes, long cell) {
    int end = plainEnd(bytes, cell);
    long digits = 0;
    int scale = 0;
    for (int at = Span.start(cell); at < end; at++) {
      if (bytes[at] > '9' || end - Span.start(cell) > Digits.MAX_LONG_DIGITS) {
        return new BigDecimal(new String(bytes, Span.start(cell), end - Span.start(cell), UTF_8));
      }
      digits = bytes[at] >= '0' ? 10 * digits + (bytes[at] - '0') : digits;
      scale = bytes[at] == '.' ? end - at - 1 : scale;
    }
    return BigDecimal.valueOf(bytes[Span.start(cell)] == '-' ? -digits : digits, scale);
  }

  @Override
  public byte[] constant(@Nullable String value) {
    if (value != null) {
      throw new InvalidJobException(
          "The --indicator " + Phrases.quoted(name) + " is text. Add up another column.");
    }
    return new byte[0];
  }

  /**
   * Compares by value, because the cells of an intermediate record are looked up by equality, even
   * after serialization.
   */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof AmountEncoder encoder && name.equals(encoder.name);
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }
}
