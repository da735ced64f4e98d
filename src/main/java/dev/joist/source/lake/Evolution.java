package dev.joist.source.lake;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Swar;
import dev.joist.kernel.type.ColumnType;
import dev.joist.kernel.type.ColumnType.Simple;
import dev.joist.kernel.type.Widening;
import dev.joist.kernel.value.Casts;
import dev.joist.kernel.value.Conversion;
import dev.joist.kernel.value.Digits;
import dev.joist.kernel.value.Texts;
import dev.joist.kernel.value.Times;
import dev.joist.kernel.value.UnfitValueException;
import dev.joist.table.FieldIds;
import dev.joist.table.file.MalformedFileException;
import dev.joist.words.Phrases;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * Converts what a file stores into what its table declares now, after any renames, widenings and
 * additions.
 */
final class Evolution {
  private Evolution() {}

  /**
   * Returns where a field is among the stored columns, or the members of a stored struct, or -1.
   */
  static int find(TableField field, List<String> names, FieldIds ids) {
    boolean byId = field.id() != null && !ids.parts().isEmpty();
    int anyCase = -1;
    for (int place = 0; place < names.size(); place++) {
      String name = names.get(place);
      if (byId
          ? Objects.equals(field.id(), ids.part(place).id())
          : field.storedNames().contains(name)) {
        return place;
      }
      // Delta, which alone has fields without ids, ignores the case of names.
      if (field.id() == null && field.storedNames().stream().anyMatch(name::equalsIgnoreCase)) {
        anyCase = place;
      }
    }
    return anyCase;
  }

  /**
   * Returns the conversion of a stored column's values, for one thread.
   *
   * @throws MalformedFileException if the declared type does not hold them
   */
  static Conversion of(ColumnType stored, FieldIds ids, TableField field)
      throws MalformedFileException {
    ColumnType declared = field.type();
    if (stored instanceof ColumnType.Struct struct && declared instanceof ColumnType.Struct) {
      return ofStruct(struct, ids, field.parts());
    }
    if (stored instanceof ColumnType.ListOf list && declared instanceof ColumnType.ListOf) {
      return Casts.inTurn(of(list.element(), ids.part(0), field.parts().get(0)));
    }
    if (stored instanceof ColumnType.MapOf map && declared instanceof ColumnType.MapOf) {
      return Casts.inTurn(
          of(map.key(), ids.part(0), field.parts().get(0)),
          of(map.value(), ids.part(1), field.parts().get(1)));
    }
    if (declared instanceof ColumnType.Timestamp time
        && (stored == Simple.INT96 || stored instanceof ColumnType.Timestamp)) {
      return ofTimestamp(stored, time);
    }
    if (stored instanceof ColumnType.Time time
        && declared instanceof ColumnType.Time wanted
        && time.digits() <= wanted.digits()) {
      return Casts.of(new ColumnType.Time(time.digits(), wanted.utc()), wanted);
    }
    if (hasSameBytes(stored, declared)) {
      return Conversion.NONE;
    }
    if (!declared.isNested() && Widening.common(stored, declared).equals(Optional.of(declared))) {
      return Casts.of(stored, declared);
    }
    // An update by delta-rs stores a column in the type of its expression, which may be wider.
    if (stored instanceof ColumnType.Floating && declared instanceof ColumnType.Floating) {
      return Casts.of(stored, declared);
    }
    if (isExact(stored) && isExact(declared)) {
      return Texts.of(stored)
          .andThen(
              (bytes, from, to, out) ->
                  addFitting(
                      new BigDecimal(new String(bytes, from, to - from, US_ASCII)), field, out));
    }
    throw new MalformedFileException(
        "its column %s is %s, but the table declares %s, which does not hold that. Have the table's own tools write the file again."
            .formatted(Phrases.quoted(field.name()), stored.describe(), declared.describe()));
  }

  private static boolean isExact(ColumnType type) {
    return type instanceof ColumnType.Int || type instanceof ColumnType.Decimal;
  }

  private static void addFitting(BigDecimal value, TableField field, Bytes out) {
    BigDecimal fitted =
        value.setScale(
            field.type() instanceof ColumnType.Decimal decimal ? decimal.scale() : 0,
            RoundingMode.DOWN);
    if (fitted.compareTo(value) != 0
        || (field.type() instanceof ColumnType.Decimal decimal
            ? fitted.precision() > decimal.precision()
            : fitted.unscaledValue().bitLength() >= ((ColumnType.Int) field.type()).bits())) {
      throw new UnfitValueException(
          "%s in column %s is not %s, as the table declares. Correct it with the table's own tools."
              .formatted(
                  value.toPlainString(), Phrases.quoted(field.name()), field.type().describe()));
    }
    out.add(requireNonNull(Constant.of(field.type(), fitted).bytes()));
  }

  /** Writers often leave out the annotation that the table's schema has anyway. */
  private static boolean hasSameBytes(ColumnType stored, ColumnType declared) {
    if (stored instanceof ColumnType.Binary binary) {
      return declared == Simple.TEXT
          || declared instanceof ColumnType.Binary
          || (declared == Simple.UUID && binary.length() == 2 * Long.BYTES);
    }
    return stored == Simple.NULL
        || (stored.isText() && declared instanceof ColumnType.Binary)
        || (stored.equals(new ColumnType.Int(Integer.SIZE, true))
            && declared instanceof ColumnType.Int whole
            && whole.bits() < Integer.SIZE);
  }

  /** The table says whether it is an instant, and how fine: writers disagree with it on both. */
  private static Conversion ofTimestamp(ColumnType stored, ColumnType.Timestamp declared) {
    if (!(stored instanceof ColumnType.Timestamp time)) {
      return Times.int96ToMicros()
          .andThen(ofTimestamp(new ColumnType.Timestamp(6, true), declared));
    }
    if (time.digits() <= declared.digits()) {
      return Casts.of(new ColumnType.Timestamp(time.digits(), declared.instant()), declared);
    }
    long unit = Digits.powerOfTen(time.digits() - declared.digits());
    return (bytes, from, to, out) -> out.addLong(Math.floorDiv(Swar.word(bytes, from), unit));
  }

  private static Conversion ofStruct(
      ColumnType.Struct stored, FieldIds ids, List<TableField> fields)
      throws MalformedFileException {
    List<String> names = stored.members().stream().map(ColumnType.Member::name).toList();
    List<Conversion> members = new ArrayList<>();
    for (TableField field : fields) {
      int place = find(field, names, ids);
      byte[] fallback = field.fallback().bytes();
      if (place >= 0) {
        members.add(
            Casts.ofMember(place, of(stored.members().get(place).type(), ids.part(place), field)));
      } else if (fallback == null) {
        members.add((bytes, from, to, out) -> out.addNull());
      } else {
        members.add((bytes, from, to, out) -> out.addWithLength(fallback, 0, fallback.length));
      }
    }
    return (bytes, from, to, out) -> members.forEach(member -> member.apply(bytes, from, to, out));
  }
}
