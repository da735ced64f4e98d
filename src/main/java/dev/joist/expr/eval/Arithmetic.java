package dev.joist.expr.eval;

import dev.joist.expr.value.NumberValues;
import dev.joist.expr.value.Type;
import dev.joist.expr.value.Type.Kind;
import dev.joist.expr.value.ValueFault;
import dev.joist.kernel.value.Floats;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.Stream;

/** The operators and functions of numbers. They are exact unless an operand is a float. */
final class Arithmetic {
  private static final int MAX_PLACES = 38;

  private Arithmetic() {}

  /** A difference of two texts. It is one of amounts, unless it is used as an interval. */
  static final class TextDifference extends Term {
    private final Term minuend;
    private final Term subtrahend;

    private TextDifference(Term ofAmounts, Term minuend, Term subtrahend) {
      super(ofAmounts.site, ofAmounts.type, ofAmounts.values, List.of(ofAmounts));
      this.minuend = minuend;
      this.subtrahend = subtrahend;
    }

    Term ofTimes() {
      return TimeArithmetic.of(site, "-", Coercions.toTime(minuend), Coercions.toTime(subtrahend));
    }

    @Override
    long evaluate(long rows) {
      return arguments.get(0).evaluate(rows);
    }

    @Override
    void compute(long rows) {
      throw new IllegalStateException("The difference of amounts computes the values");
    }
  }

  static Term of(Site site, String operator, Term one, Term other) {
    if (Stream.of(one, other).anyMatch(term -> term.type.isTime() || term.type.is(Kind.INTERVAL))) {
      return TimeArithmetic.of(site, operator, one, other);
    }
    if (one.type.is(Kind.FLOAT) || other.type.is(Kind.FLOAT)) {
      return ofFloats(site, operator, Coercions.toFloat(one), Coercions.toFloat(other));
    }
    Term exact = ofExact(site, operator, Coercions.toNumber(one), Coercions.toNumber(other));
    return operator.equals("-") && one.type.is(Kind.TEXT) && other.type.is(Kind.TEXT)
        ? new TextDifference(exact, one, other)
        : exact;
  }

  private static Term ofExact(Site site, String operator, Term one, Term other) {
    Type a = one.type;
    Type b = other.type;
    NumberValues x = one.numbers();
    NumberValues y = other.numbers();
    int whole = Math.max(a.whole(), b.whole());
    int scale = Math.max(a.scale(), b.scale());
    int sign = operator.equals("-") ? -1 : 1;
    return switch (operator) {
      case "*" ->
          site.strict(
              Type.exact(a, b, a.whole() + b.whole(), a.scale() + b.scale()),
              (out, rows) -> ((NumberValues) out).setSmallProducts(rows, x, y),
              out -> row -> ((NumberValues) out).setProduct(row, x, y),
              one,
              other);
      case "/" -> site.number(Type.NUMBER, out -> row -> out.setQuotient(row, x, y), one, other);
      case "%" ->
          site.number(
              Type.exact(a, b, whole, scale),
              out -> row -> out.setRemainder(row, x, y),
              one,
              other);
      default ->
          site.number(
              Type.exact(a, b, whole + 1, scale),
              out -> row -> out.setSum(row, x, sign, y),
              one,
              other);
    };
  }

  private static Term ofFloats(Site site, String operator, Term one, Term other) {
    DoubleBinaryOperator operation =
        switch (operator) {
          case "+" -> Double::sum;
          case "-" -> (a, b) -> a - b;
          case "*" -> (a, b) -> a * b;
          case "/" -> (a, b) -> a / divisor(b);
          default -> (a, b) -> a % divisor(b);
        };
    return site.floating(
        row -> {
          double a = one.floats().get(row);
          double b = other.floats().get(row);
          return Double.isFinite(a) && Double.isFinite(b)
              ? finite(operation.applyAsDouble(a, b))
              : operation.applyAsDouble(a, b);
        },
        one,
        other);
  }

  private static double divisor(double value) {
    if (value == 0) {
      throw ValueFault.divisionByZero();
    }
    return value;
  }

  static double finite(double value) {
    if (Double.isInfinite(value)) {
      throw new ValueFault(null, "a number is too large for a float", "");
    }
    return value;
  }

  static Term signed(Site site, String sign, Term term) {
    if (term.type.is(Kind.INTERVAL)) {
      return site.interval(row -> term.intervals().get(row).times(sign.equals("-") ? -1 : 1), term);
    }
    Term number = Coercions.toNumber(term);
    if (sign.equals("+")) {
      return number;
    }
    return number.type.is(Kind.FLOAT)
        ? site.floating(row -> -number.floats().get(row), number)
        : site.number(number.type, out -> row -> out.setNegated(row, number.numbers()), number);
  }

  static Term abs(Site site, List<Term> terms) {
    Term number = Coercions.toNumber(terms.get(0));
    if (number.type.is(Kind.FLOAT)) {
      return site.floating(row -> Math.abs(number.floats().get(row)), number);
    }
    NumberValues from = number.numbers();
    return site.number(
        number.type,
        out ->
            row -> {
              if (from.signum(row) < 0) {
                out.setNegated(row, from);
              } else {
                out.copy(row, from, row);
              }
            },
        number);
  }

  static Term round(Site site, List<Term> terms, RoundingMode mode) {
    Term number = Coercions.toNumber(terms.get(0));
    Term places =
        terms.size() == 1 ? Constant.ofNumber(site, "0") : Coercions.toWhole(terms.get(1));
    if (number.type.is(Kind.FLOAT)) {
      return site.floating(
          row -> {
            double value = number.floats().get(row);
            // By its shortest digits, so that 2.675 rounds as it reads.
            return Double.isFinite(value)
                ? finite(Floats.shortest(value).setScale(places(places, row), mode).doubleValue())
                : value;
          },
          number,
          places);
    }

    NumberValues from = number.numbers();
    if (places instanceof Constant fixed && !fixed.isNull()) {
      int count = fixedPlaces(fixed);
      Type type =
          count <= 0 && number.type.is(Kind.INTEGER)
              ? Type.INTEGER
              : Type.decimal(number.type.whole() + 1, Math.max(0, count));
      return site.strict(
          type,
          (out, rows) ->
              mode == RoundingMode.HALF_UP
                  ? ((NumberValues) out).setShortened(rows, from, count)
                  : rows,
          out -> row -> ((NumberValues) out).setRounded(row, from, count, mode),
          number);
    }
    return site.number(
        Type.NUMBER,
        out -> row -> out.setRounded(row, from, places(places, row), mode),
        number,
        places);
  }

  private static int fixedPlaces(Constant places) {
    try {
      return places(places, 0);
    } catch (ValueFault wrong) {
      throw places.site.error(wrong.reason(null));
    }
  }

  private static int places(Term places, int row) {
    long count = places.numbers().wholeNumber(row);
    if (count < -MAX_PLACES || count > MAX_PLACES) {
      throw new ValueFault(Long.toString(count), "is no number of places from -38 to 38", "");
    }
    return (int) count;
  }
}
