package dev.joist.patch;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.joist.equality.TypedSpelling;
import dev.joist.expr.value.NumberValues;
import dev.joist.expr.value.TextReader;
import dev.joist.expr.value.ValueFault;
import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.key.Readings;
import dev.joist.kernel.key.Respelling;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.type.ColumnType;
import dev.joist.kernel.value.Decimals;
import dev.joist.kernel.value.Floats;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a text as a value of a type that is not nested, in that type's bytes. For one thread. */
final class TypedParser {
  private static final long JULIAN_DAY_OF_EPOCH = 2_440_588;

  private final ColumnType type;
  private final TextReader reader;
  private final Respelling.Speller speller;
  private final NumberValues numbers = new NumberValues();
  private final Bytes spelled = new Bytes();

  TypedParser(ColumnType type, KeyRule.Conventions conventions, @Nullable ZoneId zone) {
    this.type = type;
    reader = new TextReader(new Readings(List.of(conventions)));
    speller = new TypedSpelling(type, zone).open(conventions);
  }

  /** Returns false if the type does not hold the value exactly. */
  boolean parse(byte[] bytes, int from, int to, Bytes out) {
    try {
      if (type.isNumber()) {
        return reader.take(0, bytes, from, to) && parseNumber(out);
      }
      spelled.clear();
      if (!speller.respell(bytes, from, to, spelled)) {
        return false;
      }
      addSpelled(new String(spelled.toArray(), US_ASCII), out);
      return true;
    } catch (ValueFault | ArithmeticException | DateTimeException unfit) {
      return false;
    }
  }

  private boolean parseNumber(Bytes out) {
    if (type instanceof ColumnType.Floating floating) {
      Double value = reader.tryFloat(floating.bits());
      if (value == null || (Double.isFinite(value) && losesDigits(value))) {
        return false;
      }
      Floats.add(value, floating.bits(), out);
      return true;
    }
    if (!reader.tryNumber(numbers, 0, /* mayBeId= */ true)) {
      return false;
    }
    if (type instanceof ColumnType.Int whole) {
      return addInteger(numbers.get(0).toBigIntegerExact(), whole, out);
    }
    if (type instanceof ColumnType.Decimal decimal) {
      BigDecimal value = numbers.get(0).setScale(decimal.scale());
      if (value.precision() > decimal.precision()) {
        return false;
      }
      Decimals.add(value.unscaledValue(), decimal.bytes(), out);
    } else {
      numbers.addText(0, out);
    }
    return true;
  }

  /** No float is exactly 0.1, so one fits if it is right to the last digit that was given. */
  private boolean losesDigits(double value) {
    if (!reader.tryNumber(numbers, 0, /* mayBeId= */ false)) {
      return true;
    }
    BigDecimal given = numbers.get(0).stripTrailingZeros();
    return given.subtract(new BigDecimal(value)).abs().compareTo(given.ulp()) >= 0;
  }

  private static boolean addInteger(BigInteger value, ColumnType.Int type, Bytes out) {
    out.addFirstBytes(value.longValue(), type.bits() == Long.SIZE ? Long.BYTES : Integer.BYTES);
    return type.signed()
        ? value.bitLength() < type.bits()
        : value.signum() >= 0 && value.bitLength() <= type.bits();
  }

  /** Reads the one spelling that a diff gives each value of the type. */
  private void addSpelled(String text, Bytes out) {
    int infinity = !text.endsWith("infinity") ? 0 : text.startsWith("-") ? -1 : 1;
    if (type == ColumnType.Simple.BOOLEAN) {
      out.add(Boolean.parseBoolean(text) ? 1 : 0);
    } else if (type == ColumnType.Simple.UUID) {
      out.add(HexFormat.of().parseHex(text.replace("-", "")));
    } else if (type == ColumnType.Simple.DATE) {
      out.addInt(
          infinity != 0
              ? infinity * Integer.MAX_VALUE
              : Math.toIntExact(LocalDate.parse(text).toEpochDay()));
    } else if (type instanceof ColumnType.Time time) {
      LocalTime clock = LocalTime.parse(text.replace("Z", ""));
      out.addFirstBytes(
          ticks(clock.toSecondOfDay(), clock, time.digits()),
          time.digits() == 3 ? Integer.BYTES : Long.BYTES);
    } else if (type instanceof ColumnType.Timestamp && infinity != 0) {
      out.addLong(infinity * Long.MAX_VALUE);
    } else {
      addMoment(LocalDateTime.parse(text.replace("Z", "")), out);
    }
  }

  private void addMoment(LocalDateTime moment, Bytes out) {
    if (type instanceof ColumnType.Timestamp timestamp) {
      out.addLong(
          ticks(moment.toEpochSecond(ZoneOffset.UTC), moment.toLocalTime(), timestamp.digits()));
    } else {
      out.addLong(moment.toLocalTime().toNanoOfDay());
      out.addInt(Math.toIntExact(moment.toLocalDate().toEpochDay() + JULIAN_DAY_OF_EPOCH));
    }
  }

  private static long ticks(long seconds, LocalTime clock, int digits) {
    return BigDecimal.valueOf(clock.get(ChronoField.NANO_OF_SECOND), 9)
        .add(BigDecimal.valueOf(seconds))
        .movePointRight(digits)
        .longValueExact();
  }
}
