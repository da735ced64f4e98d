package dev.joist.expr.eval;

import dev.joist.expr.value.SqlInterval;
import dev.joist.expr.value.TimeValues;
import dev.joist.expr.value.Type;
import dev.joist.expr.value.Type.Kind;
import dev.joist.expr.value.ValueFault;
import java.time.Duration;
import java.util.stream.Stream;

/** The operators on dates, times and intervals, with the types that SQL gives their results. */
final class TimeArithmetic {
  private TimeArithmetic() {}

  /** Returns an operation of which at least one operand is a time or an interval. */
  static Term of(Site site, String operator, Term one, Term other) {
    boolean commutes = operator.equals("+") || operator.equals("*");
    if (commutes && rank(other) > rank(one)) {
      return of(site, operator, other, one);
    }
    if (operator.equals("*") && (one.type.is(Kind.INTERVAL) || other.type.is(Kind.INTERVAL))) {
      Term interval = one.type.is(Kind.INTERVAL) ? one : other;
      Term factor = Coercions.toWhole(one.type.is(Kind.INTERVAL) ? other : one);
      return site.interval(
          row -> interval.intervals().get(row).times(factor.numbers().wholeNumber(row)),
          interval,
          factor);
    }
    if (!operator.equals("+") && !operator.equals("-")) {
      throw site.error(operator + " is for numbers, not for dates, times or intervals");
    }
    int sign = operator.equals("-") ? -1 : 1;
    if (one.type.is(Kind.INTERVAL)) {
      Term more = Coercions.toInterval(other);
      return site.interval(
          row -> one.intervals().get(row).plus(more.intervals().get(row).times(sign)), one, more);
    }
    Term time = Coercions.toTime(one);
    if (other.type.is(Kind.INTERVAL)) {
      return shifted(site, time, other, sign);
    }
    if (time.type.is(Kind.DATE) && (other.type.isExact() || (sign > 0 && other.type.isOpen()))) {
      return plusDays(site, time, Coercions.toWhole(other), sign);
    }
    if (sign > 0 || other.type.isNumber()) {
      return shifted(site, time, Coercions.toInterval(other), sign);
    }
    Term earlier = Coercions.toTime(other);
    return Stream.of(one, other).allMatch(term -> term.type.is(Kind.DATE) || term.type.isOpen())
        ? daysBetween(site, other, one)
        : elapsed(site, earlier, time);
  }

  /** A sum begins with its time. Text beside an interval is a time. */
  private static int rank(Term term) {
    return term.type.isTime() ? 2 : term.type.isOpen() ? 1 : 0;
  }

  private static Term shifted(Site site, Term time, Term interval, int sign) {
    return site.time(
        time.type.is(Kind.DATE) ? Type.TIMESTAMP : time.type,
        out ->
            row ->
                out.setSum(
                    row, time.times(), interval.intervals().get(row).times(sign), site.zone()),
        time,
        interval);
  }

  private static Term plusDays(Site site, Term date, Term days, int sign) {
    TimeValues from = date.times();
    return site.time(
        Type.DATE,
        out ->
            row -> {
              if (from.isInfinite(row)) {
                out.copy(row, from, row);
              } else {
                out.setDay(
                    row,
                    Math.addExact(
                        from.seconds(row) / TimeValues.SECONDS_PER_DAY,
                        Math.multiplyExact(days.numbers().wholeNumber(row), sign)));
              }
            },
        date,
        days);
  }

  private static Term daysBetween(Site site, Term earlier, Term later) {
    Term from = ExplicitCast.toTime(earlier.site, earlier, Type.DATE, true);
    Term to = ExplicitCast.toTime(later.site, later, Type.DATE, true);
    return site.integer(row -> between(site, from, to, row).toDays(), to, from);
  }

  private static Term elapsed(Site site, Term from, Term to) {
    Comparisons.checkTimes(site, from.type, to.type);
    return site.interval(row -> SqlInterval.of(between(site, from, to, row)), to, from);
  }

  private static Duration between(Site site, Term earlier, Term later, int row) {
    TimeValues from = earlier.times();
    TimeValues to = later.times();
    if (from.isInfinite(row) || to.isInfinite(row)) {
      throw new ValueFault("infinity", "has no distance from a date", "");
    }
    return Duration.ofSeconds(
        to.secondsBeside(row, from, site.zone()) - from.secondsBeside(row, to, site.zone()),
        to.nanos(row) - from.nanos(row));
  }
}
