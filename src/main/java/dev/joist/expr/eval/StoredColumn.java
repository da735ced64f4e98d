package dev.joist.expr.eval;

import dev.joist.expr.value.NumberValues;
import dev.joist.expr.value.TimeValues;
import dev.joist.expr.value.Type;
import dev.joist.expr.value.ValueFault;
import dev.joist.kernel.compare.ValueKind;
import dev.joist.kernel.key.Currencies;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.type.ColumnType;
import dev.joist.kernel.value.Decimals;
import dev.joist.kernel.value.Digits;
import java.util.HashSet;
import java.util.Set;

/**
 * Writes a term's values in the bytes of its column's type. A value that the type cannot hold makes
 * its row bad.
 */
final class StoredColumn {
  private final Term term;
  private final ColumnType type;
  private final Writer writer;
  private final Term storing;
  private final Set<Integer> currencies = new HashSet<>();
  private int lastCurrency = Currencies.NONE;
  private ColumnVector into = new ColumnVector(0);

  private interface Writer {
    void write(int row, Bytes out);
  }

  StoredColumn(Term term) {
    this.term = term;
    type = term.type.toColumn();
    writer = writer();
    storing = term.site.strict(Type.BOOLEAN, unused -> this::store, term);
  }

  /** Fills a vector for a set of rows, and makes all others null. */
  void fill(long rows, ColumnVector vector) {
    into = vector;
    vector.clear();
    vector.setNulls(~storing.evaluate(rows));
  }

  Set<Integer> currencies() {
    return currencies;
  }

  private void store(int row) {
    Bytes out = into.buffer();
    int start = out.size();
    writer.write(row, out);
    into.set(row, start, out.size());
    if (term.values instanceof NumberValues numbers && numbers.currency(row) != lastCurrency) {
      lastCurrency = numbers.currency(row);
      currencies.add(lastCurrency);
    }
  }

  private Writer writer() {
    return switch (term.type.kind()) {
      case NULL, TEXT ->
          (row, out) ->
              out.add(term.texts().bytes(row), term.texts().start(row), term.texts().end(row));
      case BOOLEAN -> (row, out) -> out.add(term.booleans().get(row) ? 1 : 0);
      case INTEGER -> (row, out) -> out.addLong(term.numbers().wholeNumber(row));
      case FLOAT -> (row, out) -> out.addLong(Double.doubleToLongBits(term.floats().get(row)));
      case DECIMAL ->
          type instanceof ColumnType.Decimal decimal
              ? decimalWriter(decimal)
              : term.numbers()::addText;
      case DATE -> this::writeDate;
      case TIME, TIMESTAMP, INSTANT, ANY_TIME -> this::writeTicks;
      case INTERVAL -> throw new IllegalStateException("No column holds intervals");
    };
  }

  private Writer decimalWriter(ColumnType.Decimal decimal) {
    NumberValues numbers = term.numbers();
    int width = decimal.bytes();
    return (row, out) -> {
      if (!numbers.hasDigits(row, decimal.precision())) {
        throw new ValueFault(null, numbers.text(row) + " does not fit " + decimal.describe(), "");
      }
      if (numbers.isLarge(row)) {
        Decimals.add(numbers.get(row).unscaledValue(), width, out);
      } else {
        Decimals.add(numbers.unscaled(row), width, out);
      }
    };
  }

  private void writeDate(int row, Bytes out) {
    TimeValues times = term.times();
    out.addInt(
        times.isInfinite(row)
            ? Long.signum(times.seconds(row)) * Integer.MAX_VALUE
            : Math.toIntExact(times.seconds(row) / TimeValues.SECONDS_PER_DAY));
  }

  private void writeTicks(int row, Bytes out) {
    TimeValues times = term.times();
    if (times.isInfinite(row)) {
      out.addLong(Long.signum(times.seconds(row)) * Long.MAX_VALUE);
      return;
    }
    if (term.type.is(Type.Kind.ANY_TIME) && times.kind(row) != ValueKind.ZONELESS) {
      throw new ValueFault(
          null,
          times.text(row)
              + " is "
              + times.kind(row).describe()
              + ", which a column of timestamps cannot hold",
          "--type NAME="
              + (times.kind(row) == ValueKind.INSTANT ? "instant" : "time")
              + " for the text that it is made of");
    }
    int digits = Math.max(6, term.type.scale());
    long nanosPerTick = Digits.powerOfTen(9 - digits);
    if (times.nanos(row) % nanosPerTick != 0) {
      throw new ValueFault(
          null, times.text(row) + " is finer than a microsecond", "cast(), which cuts it off");
    }
    out.addLong(
        Math.addExact(
            Math.multiplyExact(times.seconds(row), Digits.powerOfTen(digits)),
            times.nanos(row) / nanosPerTick));
  }
}
