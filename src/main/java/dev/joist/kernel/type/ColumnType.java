package dev.joist.kernel.type;

import java.io.Serializable;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.Collectors;

/**
 * What the values of a column are, and so what their bytes mean. Numbers are little-endian unless a
 * type says otherwise, as in Parquet, so that most of its values are never converted.
 */
public sealed interface ColumnType extends Serializable {

  /** Returns what to call it in a message. */
  String describe();

  default boolean isText() {
    return this == Simple.TEXT || this == Simple.ENUM || this == Simple.JSON_TEXT;
  }

  default boolean isNumber() {
    return this instanceof Int
        || this instanceof Floating
        || this instanceof Decimal
        || this instanceof NumberText;
  }

  default boolean isNested() {
    return this == Simple.JSON
        || this instanceof ListOf
        || this instanceof MapOf
        || this instanceof Struct;
  }

  /** Returns whether it is a day or a moment that has no zone. */
  default boolean isZoneless() {
    return this == Simple.DATE
        || this == Simple.INT96
        || (this instanceof Timestamp time && !time.instant());
  }

  default boolean isInstant() {
    return this instanceof Timestamp time && time.instant();
  }

  /** The types that have no parameters. */
  enum Simple implements ColumnType {
    /** Every value is null. */
    NULL("always null"),
    /** UTF-8. All values of delimited text are of this type. */
    TEXT("text"),
    ENUM("an enum"),
    /** Text that its file declares to be JSON, which nobody has checked. */
    JSON_TEXT("JSON text"),
    /** Compact JSON that is no object or array. */
    JSON_SCALAR("mixed JSON values"),
    /** Any compact JSON. */
    JSON("nested JSON"),
    /** One byte, 0 or 1. */
    BOOLEAN("a boolean"),
    /** Days since 1970, in four bytes. */
    DATE("a date"),
    /** The nanosecond of the day in eight bytes, and the Julian day in four. */
    INT96("an INT96 timestamp"),
    /** Sixteen bytes, big-endian. */
    UUID("a UUID"),
    /** Months, days and milliseconds, each unsigned in four bytes. */
    INTERVAL("an interval");

    private final String description;

    Simple(String description) {
      this.description = description;
    }

    @Override
    public String describe() {
      return description;
    }
  }

  /** An integer, stored in four bytes, or in eight if it has 64 bits. */
  record Int(int bits, boolean signed) implements ColumnType {
    @Override
    public String describe() {
      return (signed ? "an integer of " : "an unsigned integer of ") + bits + " bits";
    }
  }

  /** IEEE 754, of 16, 32 or 64 bits. */
  record Floating(int bits) implements ColumnType {
    @Override
    public String describe() {
      return "a float of " + bits + " bits";
    }
  }

  /** The unscaled value in {@link #bytes} bytes, which are big-endian if there are over eight. */
  record Decimal(int precision, int scale) implements ColumnType {
    public int bytes() {
      return precision <= 9
          ? 4
          : precision <= 18 ? 8 : BigInteger.TEN.pow(precision).bitLength() / 8 + 1;
    }

    @Override
    public String describe() {
      return "decimal(" + precision + "," + scale + ")";
    }
  }

  /**
   * Numbers that are held as text, spelled as JSON, a workbook or a narrower type gave them.
   *
   * @param wholeDigits the most digits that one has before its point
   * @param scale the most that one has after it
   * @param fitsLong whether each is an integer of 64 bits
   */
  record NumberText(int wholeDigits, int scale, boolean fitsLong) implements ColumnType {
    /** Most readers turn a longer decimal into a float, and Spark refuses it. */
    static final int MAX_PRECISION = 38;

    /** Returns the type that stores these numbers in a typed file without losing a digit. */
    public ColumnType stored() {
      if (fitsLong) {
        return new Int(Long.SIZE, true);
      }
      return wholeDigits + scale <= MAX_PRECISION
          ? new Decimal(Math.max(1, wholeDigits + scale), scale)
          : Simple.TEXT;
    }

    @Override
    public String describe() {
      return "a number";
    }
  }

  /**
   * Ticks since midnight: in four bytes for milliseconds, and else in eight.
   *
   * @param digits those of a second's fraction: 3, 6 or 9
   */
  record Time(int digits, boolean utc) implements ColumnType {
    @Override
    public String describe() {
      return utc ? "a time of day in UTC" : "a time of day";
    }
  }

  /**
   * Ticks since 1970, in eight bytes.
   *
   * @param digits those of a second's fraction: 3, 6 or 9
   */
  record Timestamp(int digits, boolean instant) implements ColumnType {
    @Override
    public String describe() {
      return instant ? "an instant" : "a time with no zone";
    }
  }

  /**
   * Bytes that Joist only carries.
   *
   * @param length that of every value, or 0 if they differ
   * @param annotation what their format says of them, in its own encoding; empty if nothing
   */
  record Binary(int length, String annotation) implements ColumnType {
    @Override
    public String describe() {
      return "binary";
    }
  }

  /** A list. Its bytes are the elements in order, each a length and a value, or a null marker. */
  record ListOf(ColumnType element, boolean required) implements ColumnType {
    @Override
    public String describe() {
      return "a list, each element " + element.describe();
    }
  }

  /** A map. Its bytes are alternating keys and values, each encoded like an element of a list. */
  record MapOf(ColumnType key, ColumnType value, boolean required) implements ColumnType {
    @Override
    public String describe() {
      return "a map from " + key.describe() + " to " + value.describe();
    }
  }

  /**
   * A struct. Its bytes are the members in order, each encoded like an element of a list.
   *
   * @param annotation as for {@link Binary}
   */
  record Struct(List<Member> members, String annotation) implements ColumnType {
    /** Returns the place of the member of this name, or -1. */
    public int indexOf(String name) {
      return members.stream().map(Member::name).toList().indexOf(name);
    }

    @Override
    public String describe() {
      return members.stream()
          .map(member -> member.name() + ": " + member.type().describe())
          .collect(Collectors.joining(", ", "a struct (", ")"));
    }
  }

  /** One part of a struct. A required one is never null. */
  record Member(String name, ColumnType type, boolean required) implements Serializable {}
}
