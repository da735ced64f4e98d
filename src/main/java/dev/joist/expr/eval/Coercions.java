package dev.joist.expr.eval;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.joist.expr.value.BooleanValues;
import dev.joist.expr.value.FloatValues;
import dev.joist.expr.value.IntervalValues;
import dev.joist.expr.value.NumberValues;
import dev.joist.expr.value.SqlInterval;
import dev.joist.expr.value.TextReader;
import dev.joist.expr.value.TextValues;
import dev.joist.expr.value.TimeValues;
import dev.joist.expr.value.Type;
import dev.joist.expr.value.Type.Kind;
import dev.joist.expr.value.ValueFault;
import dev.joist.expr.value.ValueVector;
import dev.joist.job.InvalidJobException;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Fields;
import dev.joist.kernel.value.Floats;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * The conversions that need no cast. Text becomes whatever is needed, and a typed value only what
 * loses nothing.
 */
final class Coercions {
  private Coercions() {}

  /** Reads the text that a {@link TextReader} has just taken. */
  private interface Parse {
    void into(ValueVector out, int row);
  }

  /** Returns a text or a null as another type. A blank text is null. */
  private static Term parsed(Term text, Type type, Parse parse) {
    if (text.type.is(Kind.NULL)) {
      return Constant.ofNull(text.site, type);
    }
    TextReader reader = text.site.batch().reader;
    TextValues texts = text.texts();
    return text.conversions.computeIfAbsent(
        type,
        absent ->
            Constant.folded(
                text.site.strict(
                    type,
                    (out, rows) ->
                        out instanceof NumberValues numbers
                            ? reader.readPlainNumbers(texts, rows, numbers)
                            : rows,
                    out ->
                        row -> {
                          if (reader.take(texts, row)) {
                            parse.into(out, row);
                          } else {
                            out.addNulls(1L << row);
                          }
                        },
                    text)));
  }

  private static InvalidJobException wrongType(Term term, String wanted) {
    return term.site.error("this is " + term.type.describe() + ", where " + wanted + " is needed");
  }

  static Term toBoolean(Term term) {
    TextReader reader = term.site.batch().reader;
    if (term.type.isOpen()) {
      return parsed(
          term, Type.BOOLEAN, (out, row) -> ((BooleanValues) out).set(row, reader.readBoolean()));
    }
    if (!term.type.is(Kind.BOOLEAN)) {
      throw wrongType(term, "a condition, such as a comparison,");
    }
    return term;
  }

  /** Returns an exact number or a float. */
  static Term toNumber(Term term) {
    TextReader reader = term.site.batch().reader;
    if (term.type.isOpen()) {
      return parsed(
          term,
          term.type.is(Kind.NULL) ? Type.INTEGER : Type.NUMBER,
          (out, row) -> reader.readNumber((NumberValues) out, row));
    }
    if (!term.type.isNumber()) {
      throw wrongType(term, "a number");
    }
    return term;
  }

  /**
   * Returns an exact number that is only to be compared, so that a text may also be an infinity.
   */
  static Term toComparedNumber(Term term) {
    if (!term.type.is(Kind.TEXT)) {
      return toNumber(term);
    }
    TextReader reader = term.site.batch().reader;
    return parsed(
        term,
        new Type(Kind.DECIMAL, 0, Type.OPEN),
        (out, row) -> {
          NumberValues numbers = (NumberValues) out;
          if (reader.infinity() == 0) {
            reader.readNumber(numbers, row);
          } else {
            numbers.setInfinity(row, reader.infinity());
          }
        });
  }

  /** Returns an exact number. Whether each value is whole shows when it is read. */
  static Term toWhole(Term term) {
    Term number = toNumber(term);
    if (!number.type.isExact()) {
      throw wrongType(term, "a whole number");
    }
    return number;
  }

  static Term toFloat(Term term) {
    TextReader reader = term.site.batch().reader;
    if (term.type.isOpen()) {
      return parsed(
          term, Type.FLOAT, (out, row) -> ((FloatValues) out).set(row, reader.readFloat()));
    }
    return toNumber(term).type.is(Kind.FLOAT)
        ? term
        : Constant.folded(
            term.site.floating(
                row -> Arithmetic.finite(term.numbers().get(row).doubleValue()), term));
  }

  /** Returns a date or a time, of whatever kind it is. */
  static Term toTime(Term term) {
    TextReader reader = term.site.batch().reader;
    Supplier<String> column = term::columnName;
    if (term.type.isOpen()) {
      return parsed(
          term, Type.ANY_TIME, (out, row) -> reader.readTime((TimeValues) out, row, column));
    }
    if (!term.type.isTime()) {
      throw wrongType(term, "a date or a time");
    }
    return term;
  }

  static Term toInterval(Term term) {
    TextReader reader = term.site.batch().reader;
    if (term.type.isOpen()) {
      return parsed(
          term,
          Type.INTERVAL,
          (out, row) ->
              ((IntervalValues) out)
                  .set(
                      row,
                      SqlInterval.parse(reader.text())
                          .orElseThrow(
                              () ->
                                  new ValueFault(
                                      reader.text(),
                                      "is no interval such as 3 days or 2 hours 30 minutes",
                                      ""))));
    }
    // Only its use shows that a difference of two texts is one of times.
    if (term instanceof Arithmetic.TextDifference difference) {
      return difference.ofTimes();
    }
    if (!term.type.is(Kind.INTERVAL)) {
      throw wrongType(term, "an interval, such as interval '3 days',");
    }
    return term;
  }

  /** Returns the text that an output would have. */
  static Term toText(Term term) {
    if (term.type.isOpen()) {
      return term.type.is(Kind.NULL) ? Constant.ofNull(term.site, Type.TEXT) : term;
    }
    if (term.type.is(Kind.INTERVAL)) {
      throw wrongType(term, "text");
    }
    Batch batch = term.site.batch();
    Bytes bits = new Bytes();
    return Constant.folded(
        term.site.text(
            out ->
                row -> {
                  int start = batch.texts.size();
                  if (term.values instanceof NumberValues numbers) {
                    numbers.addText(row, batch.texts);
                  } else if (term.values instanceof TimeValues times) {
                    times.addText(row, batch.texts);
                  } else if (term.values instanceof FloatValues floats) {
                    bits.clear();
                    bits.addLong(Double.doubleToLongBits(floats.get(row)));
                    Floats.addText(bits.array(), 0, Double.BYTES, batch.texts);
                  } else {
                    batch.texts.add(Boolean.toString(term.booleans().get(row)).getBytes(US_ASCII));
                  }
                  batch.setText(out, row, start, Fields.NULL);
                },
            term));
  }

  /**
   * Returns terms that may each be the value of one expression, all in the type that holds them.
   */
  static List<Term> unified(List<Term> terms) {
    Type common = Type.NULL;
    for (Term term : terms) {
      common = common(common, term);
    }
    List<Term> unified = new ArrayList<>();
    for (Term term : terms) {
      unified.add(widened(term, common));
    }
    return unified;
  }

  private static Type common(Type known, Term next) {
    Type type = next.type;
    if (known.is(Kind.NULL) || type.is(Kind.NULL)) {
      return known.is(Kind.NULL) ? type : known;
    }
    if (known.is(Kind.TEXT) || type.is(Kind.TEXT)) {
      Type other = known.is(Kind.TEXT) ? type : known;
      return other.isExact() ? Type.NUMBER : other;
    }
    if (known.isExact() && type.isExact()) {
      return Type.exact(
          known,
          type,
          Math.max(known.whole(), type.whole()),
          Math.max(known.scale(), type.scale()));
    }
    if (known.isNumber() && type.isNumber()) {
      return Type.FLOAT;
    }
    if (known.isTime() && type.isTime()) {
      Comparisons.checkTimes(next.site, known, type);
      List<Kind> widening =
          List.of(Kind.DATE, Kind.ANY_TIME, Kind.TIMESTAMP, Kind.INSTANT, Kind.TIME);
      return new Type(
          widening.get(Math.max(widening.indexOf(known.kind()), widening.indexOf(type.kind()))),
          0,
          Math.max(known.scale(), type.scale()));
    }
    if (known.kind() != type.kind()) {
      throw wrongType(next, known.describe());
    }
    return known;
  }

  private static Term widened(Term term, Type type) {
    if (term.type.is(Kind.NULL)) {
      return Constant.ofNull(term.site, type);
    }
    Term value =
        switch (type.kind()) {
          case NULL, TEXT -> term;
          case BOOLEAN -> toBoolean(term);
          case FLOAT -> toFloat(term);
          case INTERVAL -> toInterval(term);
          case INTEGER, DECIMAL -> toNumber(term);
          case ANY_TIME -> toTime(term);
          case DATE, TIMESTAMP, INSTANT, TIME -> ExplicitCast.toTime(term.site, term, type, true);
        };
    if (value.type.equals(type)) {
      return value;
    }
    return type.isExact() && type.scale() != Type.OPEN
        ? term.site.number(
            type,
            out -> row -> out.setRounded(row, value.numbers(), type.scale(), RoundingMode.HALF_UP),
            value)
        : term.site.strict(type, out -> row -> out.copy(row, value.values, row), value);
  }
}
