package dev.joist.expr.eval;

import static java.util.Objects.requireNonNull;

import dev.joist.expr.syntax.DeclaredType;
import dev.joist.expr.value.NumberValues;
import dev.joist.expr.value.TextValues;
import dev.joist.expr.value.TimeValues;
import dev.joist.expr.value.Type;
import dev.joist.expr.value.Type.Kind;
import dev.joist.expr.value.ValueFault;
import dev.joist.kernel.compare.ValueKind;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Year;
import java.time.ZoneId;
import java.time.temporal.ChronoField;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The conversions of {@code cast}, which rounds as SQL does, and of {@code --type}, under which a
 * value must fit exactly.
 */
final class ExplicitCast {
  private static final int NANOS_PER_MICRO = 1_000;
  private static final String LOOSER = "a type that holds it";

  private ExplicitCast() {}

  static Term of(Site site, Term value, DeclaredType type, boolean exact) {
    return switch (type.name()) {
      case TEXT -> exact ? nullIfEmpty(site, Coercions.toText(value)) : Coercions.toText(value);
      case FLOAT -> Coercions.toFloat(value);
      case BOOLEAN -> Coercions.toBoolean(value.type.isNumber() ? Coercions.toText(value) : value);
      case INTEGER -> toNumber(site, value, Type.INTEGER, type, exact);
      case DECIMAL ->
          type.precision() == 0
              ? exactNumber(site, value)
              : toNumber(
                  site,
                  value,
                  Type.decimal(type.precision() - type.scale(), type.scale()),
                  type,
                  exact);
      case DATE -> toTime(site, value, Type.DATE, exact);
      case TIME -> toTime(site, value, Type.TIME, exact);
      case TIMESTAMP -> toTime(site, value, Type.TIMESTAMP, exact);
      case INSTANT -> toTime(site, value, Type.INSTANT, exact);
      case EPOCH_SECONDS -> fromEpoch(site, value, 6);
      case EPOCH_MILLISECONDS -> fromEpoch(site, value, 3);
    };
  }

  private static Term nullIfEmpty(Site site, Term text) {
    TextValues texts = text.texts();
    return site.text(
        out ->
            row -> {
              out.copy(row, texts, row);
              out.addNulls(texts.start(row) == texts.end(row) ? 1L << row : 0);
            },
        text);
  }

  /** A float is taken for its shortest digits, which are the ones that its user sees. */
  private static Term exactNumber(Site site, Term value) {
    if (value.type.is(Kind.BOOLEAN)) {
      return site.integer(row -> value.booleans().get(row) ? 1 : 0, value);
    }
    return Coercions.toNumber(value.type.is(Kind.FLOAT) ? Coercions.toText(value) : value);
  }

  private static Term toNumber(
      Site site, Term value, Type type, DeclaredType declared, boolean exact) {
    Term number = exactNumber(site, value);
    NumberValues from = number.numbers();
    int precision = type.whole() + type.scale();
    return Constant.folded(
        site.number(
            type,
            out ->
                row -> {
                  out.setRounded(row, from, type.scale(), RoundingMode.HALF_UP);
                  boolean fits =
                      type.is(Kind.INTEGER)
                          ? !out.isLarge(row) || out.get(row).toBigInteger().bitLength() < Long.SIZE
                          : out.hasDigits(row, precision);
                  if (!fits
                      || (exact && from.scale(row) > type.scale() && out.compare(row, from) != 0)) {
                    throw new ValueFault(
                        value.type.is(Kind.TEXT) ? value.texts().string(row) : from.text(row),
                        "does not fit " + declared.describe(),
                        LOOSER);
                  }
                },
            number));
  }

  private static Term fromEpoch(Site site, Term value, int placesOfMicros) {
    Term number = exactNumber(site, value);
    NumberValues micros = new NumberValues();
    return site.time(
        Type.INSTANT,
        out ->
            row -> {
              micros.setRounded(row, number.numbers(), placesOfMicros, RoundingMode.HALF_UP);
              long count = micros.isLarge(row) ? Long.MAX_VALUE : micros.unscaled(row);
              // A count in a finer unit than the declared one would pass for a time some thousands
              // of years away.
              long seconds = Math.floorDiv(count, 1_000_000);
              if (micros.compare(row, number.numbers()) != 0
                  || Math.abs(
                          Year.from(LocalDate.ofEpochDay(seconds / TimeValues.SECONDS_PER_DAY))
                              .getValue())
                      > 9_999) {
                throw new ValueFault(
                    number.numbers().text(row),
                    "is no count of whole microseconds up to the year 9999",
                    placesOfMicros == 6 ? "epoch-ms for milliseconds" : "");
              }
              out.set(
                  row,
                  ValueKind.INSTANT,
                  seconds,
                  Math.floorMod(count, 1_000_000) * NANOS_PER_MICRO);
            },
        number);
  }

  /** Converts to a date, a time of day, a timestamp or an instant. */
  static Term toTime(Site site, Term value, Type type, boolean exact) {
    if (value.type.equals(type)) {
      return value;
    }
    // With a pattern such as yyyyMMdd, a number spells a date.
    Term time = Coercions.toTime(value.type.isExact() ? numberAsText(value) : value);
    TimeValues from = time.times();
    return Constant.folded(
        site.time(
            type,
            out ->
                row -> {
                  convert(from, row, out, type, exact, site.zone());
                  if (type.is(Kind.INSTANT)) {
                    // A column of instants keeps no offsets, so neither may a value on its way
                    // there.
                    out.set(row, out.kind(row), out.seconds(row), out.nanos(row));
                  }
                  boolean isFiner = type.scale() < 9 && out.nanos(row) % NANOS_PER_MICRO != 0;
                  if (isFiner && exact) {
                    throw new ValueFault(
                        from.text(row), "is finer than a microsecond", "cast(), which cuts it off");
                  }
                  if (isFiner) {
                    out.set(
                        row,
                        out.kind(row),
                        out.seconds(row),
                        out.nanos(row) / NANOS_PER_MICRO * NANOS_PER_MICRO);
                  }
                },
            time));
  }

  private static Term numberAsText(Term number) {
    Term text = Coercions.toText(number);
    List<ColumnTerm> columns = number.columns();
    return columns.isEmpty()
        ? text
        : number.site.text(
            out ->
                row ->
                    out.set(
                        row,
                        text.texts().bytes(row),
                        text.texts().start(row),
                        text.texts().end(row),
                        columns.get(0).input(row)),
            text);
  }

  private static void convert(
      TimeValues from, int row, TimeValues out, Type type, boolean exact, @Nullable ZoneId zone) {
    ValueKind kind = from.kind(row);
    ValueKind wanted =
        type.is(Kind.TIME)
            ? ValueKind.TIME_OF_DAY
            : type.is(Kind.INSTANT) ? ValueKind.INSTANT : ValueKind.ZONELESS;
    if ((kind == wanted && from.isDay(row) == type.is(Kind.DATE))
        || (from.isInfinite(row) && !type.is(Kind.TIME))) {
      out.copy(row, from, row);
      return;
    }
    boolean changesZone =
        (kind == ValueKind.INSTANT) != (wanted == ValueKind.INSTANT)
            && kind != ValueKind.TIME_OF_DAY;
    if (changesZone && zone == null && (exact || wanted == ValueKind.INSTANT)) {
      throw new ValueFault(
          from.text(row),
          kind == ValueKind.INSTANT
              ? "has a zone, unlike " + type.describe()
              : "has no zone, unlike an instant",
          (kind == ValueKind.INSTANT ? "the type instant, or " : "")
              + "--time-zone to say where the clocks were");
    }
    LocalDateTime clock = from.clock(row, zone);
    if (exact
        && (type.is(Kind.TIME)
            || (type.is(Kind.DATE) && !clock.toLocalTime().equals(LocalTime.MIDNIGHT)))) {
      throw new ValueFault(
          from.text(row),
          "is not just " + type.describe(),
          "the type timestamp, or cast() to cut it off");
    }
    if (type.is(Kind.DATE)) {
      out.setDay(row, clock.toLocalDate().toEpochDay());
    } else if (type.is(Kind.TIME)) {
      out.set(
          row, wanted, clock.toLocalTime().toSecondOfDay(), clock.get(ChronoField.NANO_OF_SECOND));
    } else if (type.is(Kind.INSTANT)) {
      out.setInstant(row, clock, requireNonNull(zone));
    } else {
      out.setClock(row, clock);
    }
  }
}
