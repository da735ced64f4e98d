package dev.joist.kernel.value;

import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Swar;
import dev.joist.kernel.type.ColumnType;
import dev.joist.kernel.type.ColumnType.Decimal;
import dev.joist.kernel.type.ColumnType.Floating;
import dev.joist.kernel.type.ColumnType.Int;
import dev.joist.kernel.type.ColumnType.ListOf;
import dev.joist.kernel.type.ColumnType.MapOf;
import dev.joist.kernel.type.ColumnType.NumberText;
import dev.joist.kernel.type.ColumnType.Simple;
import dev.joist.kernel.type.ColumnType.Struct;
import dev.joist.kernel.type.ColumnType.Time;
import dev.joist.kernel.type.ColumnType.Timestamp;
import dev.joist.kernel.type.Widening;
import java.util.ArrayList;
import java.util.List;

/** Converts values to a type that {@link Widening} gives, or to text or JSON, which hold any. */
public final class Casts {
  private Casts() {}

  public static Conversion of(ColumnType type, ColumnType wide) {
    if (type.equals(wide)
        || type == Simple.NULL
        || (isJson(type) && isJson(wide))
        || (type instanceof NumberText && wide instanceof NumberText)) {
      return Conversion.NONE;
    }
    if (wide == Simple.TEXT || wide instanceof NumberText) {
      return Texts.of(type);
    }
    if (isJson(wide)) {
      return JsonTexts.of(type);
    }
    if (wide instanceof Int whole) {
      return toInt(type, whole);
    }
    if (wide instanceof Decimal decimal) {
      return toDecimal(type, decimal);
    }
    if (wide instanceof Floating floating) {
      return (bytes, from, to, out) ->
          Floats.add(
              type instanceof Int whole
                  ? (double) integer(whole, bytes, from)
                  : Floats.read(bytes, from, to),
              floating.bits(),
              out);
    }
    if (type instanceof Time time && wide instanceof Time finer) {
      long factor = Digits.powerOfTen(finer.digits() - time.digits());
      return (bytes, from, to, out) -> out.addLong(Digits.read(bytes, from, to) * factor);
    }
    if (wide == Simple.INT96 || wide instanceof Timestamp) {
      return Times.cast(type, wide);
    }
    return wide.isNested() ? nested(type, wide) : Conversion.NONE;
  }

  private static boolean isJson(ColumnType type) {
    return type == Simple.JSON || type == Simple.JSON_SCALAR;
  }

  /** Returns an integer's value; an unsigned one of 64 bits keeps its bits. */
  public static long integer(Int type, byte[] bytes, int at) {
    if (type.bits() == Long.SIZE) {
      return Swar.word(bytes, at);
    }
    int value = Swar.getInt(bytes, at);
    return type.signed() ? value : Integer.toUnsignedLong(value);
  }

  private static Conversion toInt(ColumnType type, Int wide) {
    if (type instanceof Int whole) {
      return wide.bits() < Long.SIZE
          ? Conversion.NONE
          : (bytes, from, to, out) -> out.addLong(integer(whole, bytes, from));
    }
    return (bytes, from, to, out) -> out.addLong(Digits.parse(bytes, from, to));
  }

  private static Conversion toDecimal(ColumnType type, Decimal wide) {
    int width = wide.bytes();
    if (type instanceof Decimal narrow && wide.precision() <= Digits.MAX_LONG_DIGITS) {
      long factor = Digits.powerOfTen(wide.scale() - narrow.scale());
      return (bytes, from, to, out) ->
          Decimals.add(Digits.read(bytes, from, to) * factor, width, out);
    }
    return Texts.of(type)
        .andThen((bytes, from, to, out) -> Decimals.parse(bytes, from, to, wide, width, out));
  }

  private static Conversion nested(ColumnType type, ColumnType wide) {
    if (type instanceof ListOf list && wide instanceof ListOf other) {
      return inTurn(of(list.element(), other.element()));
    }
    if (type instanceof MapOf map && wide instanceof MapOf other) {
      return inTurn(of(map.key(), other.key()), of(map.value(), other.value()));
    }
    Struct struct = (Struct) type;
    List<Conversion> members = new ArrayList<>();
    for (ColumnType.Member member : ((Struct) wide).members()) {
      int place = struct.indexOf(member.name());
      Conversion cast =
          place < 0 ? Conversion.NONE : of(struct.members().get(place).type(), member.type());
      members.add(place < 0 ? (bytes, from, to, out) -> out.addNull() : ofMember(place, cast));
    }
    return (bytes, from, to, out) -> members.forEach(member -> member.apply(bytes, from, to, out));
  }

  /** Returns what adds one member of a struct, converted, to another struct. */
  public static Conversion ofMember(int place, Conversion cast) {
    return (bytes, from, to, out) -> part(cast, bytes, Bytes.skipNullable(bytes, from, place), out);
  }

  /** Returns the conversion of a list's elements, or of a map's keys and values. */
  public static Conversion inTurn(Conversion... casts) {
    return (bytes, from, to, out) -> {
      for (int at = from, i = 0; at < to; at = Bytes.skipNullable(bytes, at, 1), i++) {
        part(casts[i % casts.length], bytes, at, out);
      }
    };
  }

  private static void part(Conversion cast, byte[] bytes, int at, Bytes out) {
    if (Bytes.isNull(bytes, at)) {
      out.addNull();
    } else {
      int length = out.openLength();
      cast.apply(bytes, Bytes.contentStart(bytes, at), Bytes.contentEnd(bytes, at), out);
      out.closeLength(length);
    }
  }
}
