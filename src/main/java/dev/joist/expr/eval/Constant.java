package dev.joist.expr.eval;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.expr.value.NumberValues;
import dev.joist.expr.value.TextValues;
import dev.joist.expr.value.Type;
import dev.joist.expr.value.ValueFault;
import dev.joist.expr.value.ValueVector;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Fields;
import dev.joist.kernel.row.RowBatch;
import java.math.BigDecimal;
import java.util.List;

/** A value that is the same in every row. */
final class Constant extends Term {
  /**
   * A constant with the value, or the null, that the first row of a vector has. The vector becomes
   * its own.
   */
  Constant(Site site, Type type, ValueVector first) {
    super(site, type, first, List.of());
    if (first.isNull(0)) {
      first.addNulls(-1L);
      return;
    }
    first.clearNulls(-1L);
    for (int row = 1; row < RowBatch.MAX_ROWS; row++) {
      first.copy(row, first, 0);
    }
  }

  static Constant ofNull(Site site, Type type) {
    ValueVector values = type.newValues();
    values.addNulls(1);
    return new Constant(site, type, values);
  }

  static Constant ofText(Site site, String text) {
    Bytes bytes = new Bytes();
    bytes.add(text.getBytes(UTF_8));
    TextValues values = new TextValues();
    values.set(0, bytes.array(), 0, bytes.size(), Fields.NULL);
    return new Constant(site, Type.TEXT, values);
  }

  static Constant ofNumber(Site site, String text) {
    NumberValues values = new NumberValues();
    byte[] digits = text.getBytes(US_ASCII);
    try {
      values.setDecimal(0, digits, 0, digits.length);
    } catch (ValueFault tooLong) {
      throw site.error(tooLong.reason(null));
    }
    BigDecimal number = values.get(0);
    int whole = Math.max(1, number.precision() - number.scale());
    boolean isInteger = text.matches("[-+]?\\d+") && number.toBigInteger().bitLength() < Long.SIZE;
    return new Constant(
        site,
        isInteger ? new Type(Type.Kind.INTEGER, whole, 0) : Type.decimal(whole, number.scale()),
        values);
  }

  /**
   * Returns a conversion of a constant as a constant, so that a wrong one is refused before any row
   * is read.
   */
  static Term folded(Term conversion) {
    if (!(conversion.arguments.size() == 1
        && conversion.arguments.get(0) instanceof Constant from)) {
      return conversion;
    }
    Batch batch = conversion.site.batch();
    batch.begin();
    boolean hasValue = conversion.evaluate(1) != 0;
    if (batch.badRows != 0) {
      String reason = batch.faults[0].error().reason();
      int end = reason.lastIndexOf(", for " + conversion.site.formula().describe());
      throw from.site.error(
          (end < 0 ? reason : reason.substring(0, end))
              + (conversion.type.isTime()
                  ? ". Write a date as '2026-03-01', and a time as '2026-03-01 09:30'"
                  : ""));
    }
    return hasValue && conversion.type.is(Type.Kind.TEXT)
        ? ofText(from.site, conversion.texts().string(0))
        : new Constant(from.site, conversion.type, conversion.values);
  }

  boolean isNull() {
    return values.isNull(0);
  }

  @Override
  long evaluate(long rows) {
    return rows & ~values.nulls();
  }

  @Override
  void compute(long rows) {
    throw new IllegalStateException("A constant has its values");
  }
}
