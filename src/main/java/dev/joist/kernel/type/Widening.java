package dev.joist.kernel.type;

import dev.joist.kernel.type.ColumnType.Binary;
import dev.joist.kernel.type.ColumnType.Decimal;
import dev.joist.kernel.type.ColumnType.Floating;
import dev.joist.kernel.type.ColumnType.Int;
import dev.joist.kernel.type.ColumnType.ListOf;
import dev.joist.kernel.type.ColumnType.MapOf;
import dev.joist.kernel.type.ColumnType.Member;
import dev.joist.kernel.type.ColumnType.NumberText;
import dev.joist.kernel.type.ColumnType.Simple;
import dev.joist.kernel.type.ColumnType.Struct;
import dev.joist.kernel.type.ColumnType.Time;
import dev.joist.kernel.type.ColumnType.Timestamp;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds the narrowest type that holds the values of two others. */
public final class Widening {
  /** The precision of Arrow's widest decimal. */
  private static final int MAX_PRECISION = 76;

  private Widening() {}

  /** Returns the narrowest type that holds the values of both without loss, if there is one. */
  public static Optional<ColumnType> common(ColumnType a, ColumnType b) {
    if (a.equals(b) || b == Simple.NULL) {
      return Optional.of(a);
    }
    if (a == Simple.NULL) {
      return Optional.of(b);
    }
    if (a.isText() && b.isText()) {
      return Optional.of(Simple.TEXT);
    }
    if (a.isNumber() && b.isNumber()) {
      return numbers(a, b);
    }
    if ((a.isZoneless() && b.isZoneless()) || (a.isInstant() && b.isInstant())) {
      return Optional.of(
          a == Simple.INT96 || b == Simple.INT96
              ? Simple.INT96
              : new Timestamp(Math.max(digits(a), digits(b)), a.isInstant()));
    }
    if (a instanceof Time one && b instanceof Time other && one.utc() == other.utc()) {
      return Optional.of(one.digits() > other.digits() ? a : b);
    }
    if (a instanceof Binary one
        && b instanceof Binary other
        && one.annotation().equals(other.annotation())) {
      return Optional.of(new Binary(0, one.annotation()));
    }
    return nested(a, b);
  }

  private static int digits(ColumnType time) {
    return time instanceof Timestamp timestamp ? timestamp.digits() : 0;
  }

  private static Optional<ColumnType> numbers(ColumnType a, ColumnType b) {
    if (a instanceof NumberText one && b instanceof NumberText other) {
      return Optional.of(
          new NumberText(
              Math.max(one.wholeDigits(), other.wholeDigits()),
              Math.max(one.scale(), other.scale()),
              one.fitsLong() && other.fitsLong()));
    }
    if (a instanceof NumberText || b instanceof NumberText) {
      boolean tooLong = stored(a) == Simple.TEXT || stored(b) == Simple.TEXT;
      return tooLong && !(a instanceof Floating || b instanceof Floating)
          ? numbers(asText(a), asText(b))
          : common(stored(a), stored(b));
    }
    if (a instanceof Floating || b instanceof Floating) {
      int bits = Math.max(floatBits(a), floatBits(b));
      return bits <= Long.SIZE ? Optional.of(new Floating(bits)) : Optional.empty();
    }
    if (a instanceof Int one && b instanceof Int other) {
      boolean signed = one.signed() || other.signed();
      int bits = Math.max(intBits(one, signed), intBits(other, signed));
      if (bits <= Long.SIZE) {
        return Optional.of(new Int(bits, signed));
      }
    }
    Decimal one = decimal(a);
    Decimal other = decimal(b);
    int scale = Math.max(one.scale(), other.scale());
    int precision =
        scale + Math.max(one.precision() - one.scale(), other.precision() - other.scale());
    if (precision > NumberText.MAX_PRECISION
        && Math.max(one.precision(), other.precision()) <= NumberText.MAX_PRECISION) {
      // Most readers cannot read a decimal this wide, although they can read both inputs, so the
      // numbers become text.
      return numbers(asText(a), asText(b));
    }
    return precision <= MAX_PRECISION
        ? Optional.of(new Decimal(precision, scale))
        : Optional.empty();
  }

  private static NumberText asText(ColumnType exact) {
    if (exact instanceof NumberText number) {
      return number;
    }
    Decimal decimal = decimal(exact);
    return new NumberText(decimal.precision() - decimal.scale(), decimal.scale(), false);
  }

  /** Returns the type that a typed file gives such a column. */
  public static ColumnType stored(ColumnType type) {
    return type instanceof NumberText number ? number.stored() : type;
  }

  private static int floatBits(ColumnType type) {
    return type instanceof Floating floating
        ? floating.bits()
        : type instanceof Int whole ? 2 * whole.bits() : Integer.MAX_VALUE;
  }

  private static int intBits(Int type, boolean signed) {
    return type.signed() == signed ? type.bits() : 2 * type.bits();
  }

  private static Decimal decimal(ColumnType type) {
    return type instanceof Int whole
        ? new Decimal(
            BigInteger.ONE.shiftLeft(whole.bits() - (whole.signed() ? 1 : 0)).toString().length(),
            0)
        : (Decimal) type;
  }

  private static Optional<ColumnType> nested(ColumnType a, ColumnType b) {
    if (a instanceof ListOf one && b instanceof ListOf other) {
      return common(one.element(), other.element())
          .map(element -> new ListOf(element, one.required() && other.required()));
    }
    if (a instanceof MapOf one && b instanceof MapOf other) {
      return common(one.key(), other.key())
          .flatMap(
              key ->
                  common(one.value(), other.value())
                      .map(value -> new MapOf(key, value, one.required() && other.required())));
    }
    return a instanceof Struct one
            && b instanceof Struct other
            && one.annotation().equals(other.annotation())
        ? structs(one, other)
        : Optional.empty();
  }

  /** Members are matched by name. One that a struct lacks is null. */
  private static Optional<ColumnType> structs(Struct one, Struct other) {
    List<Member> members = new ArrayList<>();
    for (Member member : one.members()) {
      int place = other.indexOf(member.name());
      Member twin = place < 0 ? new Member("", Simple.NULL, false) : other.members().get(place);
      Optional<ColumnType> type = common(member.type(), twin.type());
      if (type.isEmpty()) {
        return type;
      }
      members.add(new Member(member.name(), type.get(), member.required() && twin.required()));
    }
    for (Member member : other.members()) {
      if (one.indexOf(member.name()) < 0) {
        members.add(new Member(member.name(), member.type(), false));
      }
    }
    return Optional.of(new Struct(List.copyOf(members), one.annotation()));
  }
}
