package dev.joist.expr.eval;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.joist.expr.value.TextValues;
import dev.joist.expr.value.TimeValues;
import dev.joist.expr.value.Type;
import dev.joist.kernel.compare.ValueKind;
import dev.joist.kernel.key.Spaces;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.type.ColumnType;
import dev.joist.kernel.value.Conversion;
import dev.joist.kernel.value.Decimals;
import dev.joist.kernel.value.Digits;
import dev.joist.kernel.value.Texts;
import dev.joist.kernel.value.Times;
import java.util.List;
import java.util.function.IntConsumer;

/** Reads a column from the bytes of its type. */
final class ColumnTerm extends Term {
  private final Program.Operand operand;
  private final OperandVector source;
  private final Conversion toText;
  private final boolean isOwnText;
  private final boolean hasNullValues;
  private final IntConsumer reader;
  private final Bytes scratch = new Bytes();

  /** The row that a {@link Times#reading} is to set. */
  private int current;

  ColumnTerm(Site site, Program.Operand operand, OperandVector source, boolean hasNullValues) {
    super(
        site, Type.ofColumn(operand.type()), Type.ofColumn(operand.type()).newValues(), List.of());
    this.operand = operand;
    this.source = source;
    this.hasNullValues = hasNullValues;
    toText = Texts.of(operand.type());
    isOwnText = toText.equals(Conversion.NONE);
    reader = reader(operand.type());
  }

  String name() {
    return operand.name();
  }

  /** Returns the number of the input that a row's value came from. */
  int input(int row) {
    return source.origin(row) < 0
        ? RowFault.UNKNOWN
        : site.batch().readings.inputOf(source.origin(row));
  }

  @Override
  List<ColumnTerm> columns() {
    return List.of(this);
  }

  @Override
  void compute(long rows) {
    long nulls = rows & source.values().nulls();
    for (long rest = hasNullValues ? rows & ~nulls : 0; rest != 0; rest &= rest - 1) {
      nulls |= isNullValue(Long.numberOfTrailingZeros(rest)) ? Long.lowestOneBit(rest) : 0;
    }
    values.addNulls(nulls);
    if (isOwnText && type.is(Type.Kind.TEXT)) {
      readTexts(rows & ~nulls);
    } else {
      forEach(rows & ~nulls, reader);
    }
  }

  /** This is the commonest step of all, so it takes all rows at once. It cannot fail. */
  private void readTexts(long rows) {
    int count = Long.SIZE - Long.numberOfLeadingZeros(rows);
    texts().setAll(source.values(), source.origins(), count);
    long empty = 0;
    for (int row = operand.emptyIsNull() ? 0 : count; row < count; row++) {
      empty |= (Span.length(source.values().span(row)) - 1L) >>> 63 << row;
    }
    values.addNulls(rows & empty);
  }

  private void readText(int row) {
    setText(texts(), row);
    values.addNulls(
        operand.emptyIsNull() && texts().start(row) == texts().end(row) ? 1L << row : 0);
  }

  private boolean isNullValue(int row) {
    convert(toText, row);
    int from = Spaces.skip(scratch.array(), 0, scratch.size());
    int to = Spaces.skipBack(scratch.array(), from, scratch.size());
    return from < to
        && site.batch().readings.of(source.origin(row)).isNull(scratch.array(), from, to);
  }

  private void convert(Conversion conversion, int row) {
    ColumnVector column = source.values();
    scratch.clear();
    conversion.apply(column.bytes(), column.start(row), column.end(row), scratch);
  }

  private long word(int row) {
    return Digits.read(
        source.values().bytes(), source.values().start(row), source.values().end(row));
  }

  private IntConsumer reader(ColumnType column) {
    if (type.is(Type.Kind.TEXT)) {
      return this::readText;
    }
    if (type.is(Type.Kind.BOOLEAN)) {
      return row -> booleans().set(row, source.values().bytes()[source.values().start(row)] != 0);
    }
    if (column instanceof ColumnType.Floating floating) {
      return row -> readFloat(row, floating.bits());
    }
    if (column instanceof ColumnType.Time time) {
      long perSecond = Digits.powerOfTen(time.digits());
      long nanosPerTick = Digits.powerOfTen(9 - time.digits());
      return row ->
          times()
              .set(
                  row,
                  ValueKind.TIME_OF_DAY,
                  word(row) / perSecond,
                  (int) (word(row) % perSecond * nanosPerTick));
    }
    return type.isTime() ? momentReader(column) : numberReader(column);
  }

  private void setText(TextValues into, int row) {
    ColumnVector column = source.values();
    if (isOwnText || column.isNull(row)) {
      into.set(row, column.bytes(), column.start(row), column.end(row), source.origin(row));
    } else {
      int start = site.batch().texts.size();
      toText.apply(column.bytes(), column.start(row), column.end(row), site.batch().texts);
      into.set(
          row, site.batch().texts.array(), start, site.batch().texts.size(), source.origin(row));
    }
  }

  /** Returns the column's text as an output would have it, with an empty one for a null. */
  Term asWritten(Site place) {
    return new Term(place, Type.TEXT, new TextValues(), List.of()) {

      @Override
      void compute(long rows) {
        forEach(rows, row -> setText(texts(), row));
      }
    };
  }

  /** A narrower float is read by its digits, so that its 0.1 stays 0.1. */
  private void readFloat(int row, int bits) {
    if (bits == Double.SIZE) {
      floats().set(row, Double.longBitsToDouble(word(row)));
    } else {
      convert(toText, row);
      floats()
          .set(row, Double.parseDouble(new String(scratch.array(), 0, scratch.size(), US_ASCII)));
    }
  }

  private IntConsumer momentReader(ColumnType column) {
    ValueKind kind = column.isInstant() ? ValueKind.INSTANT : ValueKind.ZONELESS;
    Conversion reading =
        Times.reading(
            column,
            (seconds, nanos, unused) -> {
              if (type.is(Type.Kind.DATE)) {
                times().setDay(current, seconds / TimeValues.SECONDS_PER_DAY);
              } else {
                times().set(current, kind, seconds, (int) nanos);
              }
            },
            (sign, unused) -> times().setInfinity(current, sign));
    return row -> {
      current = row;
      convert(reading, row);
    };
  }

  private IntConsumer numberReader(ColumnType column) {
    if (column instanceof ColumnType.Int whole && whole.signed()) {
      return row -> numbers().set(row, word(row), 0);
    }
    int scale = column instanceof ColumnType.Decimal decimal ? decimal.scale() : Integer.MAX_VALUE;
    return row -> {
      ColumnVector vector = source.values();
      if (scale <= Digits.MAX_LONG_DIGITS
          && Decimals.fitsLong(vector.bytes(), vector.start(row), vector.end(row))) {
        numbers()
            .set(row, Decimals.unscaled(vector.bytes(), vector.start(row), vector.end(row)), scale);
      } else {
        convert(toText, row);
        numbers().setDecimal(row, scratch.array(), 0, scratch.size());
      }
    };
  }
}
