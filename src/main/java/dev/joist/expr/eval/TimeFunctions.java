package dev.joist.expr.eval;

import dev.joist.expr.value.SqlInterval;
import dev.joist.expr.value.TimeValues;
import dev.joist.expr.value.Type;
import dev.joist.expr.value.Type.Kind;
import dev.joist.kernel.compare.ValueKind;
import dev.joist.words.Phrases;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The functions of dates and times. They read an instant on the clocks of the job's zone, or else
 * as it is written.
 */
final class TimeFunctions {
  private TimeFunctions() {}

  private enum Unit {
    YEAR(0),
    QUARTER(0),
    MONTH(0),
    WEEK(0),
    DAY(0),
    HOUR(3_600_000),
    MINUTE(60_000),
    SECOND(1_000),
    MILLISECOND(1);

    /** Its length, or 0 if that depends on the calendar. */
    final long millis;

    Unit(long millis) {
      this.millis = millis;
    }

    static Unit of(Term term) {
      String word =
          term instanceof Constant text && term.type.is(Kind.TEXT) && !text.isNull()
              ? term.texts().string(0).toUpperCase(Locale.ROOT)
              : "";
      return Stream.of(values())
          .filter(unit -> word.equals(unit.name()) || word.equals(unit.name() + "S"))
          .findFirst()
          .orElseThrow(
              () ->
                  term.site.error(
                      "a unit in single quotes should stand here: "
                          + Stream.of(values())
                              .map(Phrases::word)
                              .collect(Collectors.joining(", "))));
    }

    /** Returns the first day of the year, the quarter and so on that a day is in. */
    LocalDate first(LocalDate day) {
      return switch (this) {
        case YEAR -> day.withDayOfYear(1);
        case QUARTER -> day.with(IsoFields.DAY_OF_QUARTER, 1);
        case MONTH -> day.withDayOfMonth(1);
        case WEEK -> day.with(DayOfWeek.MONDAY);
        case DAY, HOUR, MINUTE, SECOND, MILLISECOND -> day;
      };
    }

    /**
     * Counts the years, quarters or months that begin between two days, or else the whole weeks or
     * the days.
     */
    long between(LocalDate from, LocalDate to) {
      return switch (this) {
        case YEAR -> to.getYear() - from.getYear();
        case QUARTER -> ChronoUnit.MONTHS.between(first(from), first(to)) / 3;
        case MONTH -> ChronoUnit.MONTHS.between(first(from), first(to));
        case WEEK -> ChronoUnit.WEEKS.between(from, to);
        case DAY, HOUR, MINUTE, SECOND, MILLISECOND -> ChronoUnit.DAYS.between(from, to);
      };
    }
  }

  private static Term dated(Term term) {
    Term time = Coercions.toTime(term);
    if (time.type.is(Kind.TIME)) {
      throw term.site.error("this is a time of day, where a date is needed");
    }
    return time;
  }

  static Term field(Site site, List<Term> terms, ChronoField field) {
    Term time = dated(terms.get(0));
    return site.number(
        Type.INTEGER,
        out ->
            row -> {
              if (time.times().isInfinite(row)) {
                out.addNulls(1L << row);
              } else {
                out.set(row, time.times().clock(row, site.zone()).getLong(field), 0);
              }
            },
        time);
  }

  static Term truncate(Site site, List<Term> terms) {
    Unit unit = Unit.of(terms.get(0));
    Term time = dated(terms.get(1));
    TimeValues from = time.times();
    return site.time(
        unit.millis == 0 ? Type.DATE : time.type.is(Kind.DATE) ? Type.TIMESTAMP : time.type,
        out ->
            row -> {
              if (from.isInfinite(row)) {
                out.copy(row, from, row);
              } else if (unit.millis == 0) {
                out.setDay(
                    row, unit.first(from.clock(row, site.zone()).toLocalDate()).toEpochDay());
              } else {
                long excess =
                    from.clock(row, site.zone()).toLocalTime().toNanoOfDay()
                        % (unit.millis * 1_000_000);
                out.setSum(row, from, SqlInterval.of(Duration.ofNanos(-excess)), site.zone());
              }
            },
        time);
  }

  /** Counts how many of a unit's boundaries lie between two times, as DuckDB does. */
  static Term difference(Site site, List<Term> terms) {
    Unit unit = Unit.of(terms.get(0));
    Term start = unit.millis == 0 ? dated(terms.get(1)) : Coercions.toTime(terms.get(1));
    Term end = unit.millis == 0 ? dated(terms.get(2)) : Coercions.toTime(terms.get(2));
    Comparisons.checkTimes(site, start.type, end.type);
    TimeValues from = start.times();
    TimeValues to = end.times();
    return site.number(
        Type.INTEGER,
        out ->
            row -> {
              if (from.isInfinite(row) || to.isInfinite(row)) {
                out.addNulls(1L << row);
              } else if (unit.millis == 0) {
                // Two instants must be read on one calendar, whatever offsets they were written
                // with.
                ZoneId zone =
                    (from.kind(row) == ValueKind.INSTANT && to.kind(row) == ValueKind.INSTANT)
                        ? from.zoneOf(row, site.zone())
                        : site.zone();
                out.set(
                    row,
                    unit.between(
                        from.clock(row, zone).toLocalDate(), to.clock(row, zone).toLocalDate()),
                    0);
              } else {
                out.set(
                    row, ticks(to, row, from, unit, site) - ticks(from, row, to, unit, site), 0);
              }
            },
        start,
        end);
  }

  private static long ticks(TimeValues times, int row, TimeValues other, Unit unit, Site site) {
    return Math.floorDiv(
        Math.multiplyExact(times.secondsBeside(row, other, site.zone()), 1_000)
            + times.nanos(row) / 1_000_000,
        unit.millis);
  }
}
