package dev.joist.expr.value;

import dev.joist.kernel.type.ColumnType;

/**
 * The type of an expression.
 *
 * @param whole the most digits that an exact number has before its point
 * @param scale the digits after the point of a number or of a time's seconds, or {@link #OPEN}
 */
public record Type(Kind kind, int whole, int scale) {
  /** The scale of numbers that each keep their own. */
  public static final int OPEN = -1;

  /** The places of a quotient, and those that a typed file gives numbers of an open scale. */
  public static final int OPEN_PLACES = 18;

  private static final int MAX_PRECISION = 38;
  private static final int LONG_DIGITS = 19;

  public static final Type NULL = of(Kind.NULL);
  public static final Type BOOLEAN = of(Kind.BOOLEAN);
  public static final Type TEXT = of(Kind.TEXT);
  public static final Type FLOAT = of(Kind.FLOAT);
  public static final Type DATE = of(Kind.DATE);
  public static final Type INTERVAL = of(Kind.INTERVAL);
  public static final Type INTEGER = new Type(Kind.INTEGER, LONG_DIGITS, 0);
  public static final Type NUMBER = new Type(Kind.DECIMAL, MAX_PRECISION, OPEN);
  public static final Type TIME = new Type(Kind.TIME, 0, 6);
  public static final Type TIMESTAMP = new Type(Kind.TIMESTAMP, 0, 6);
  public static final Type INSTANT = new Type(Kind.INSTANT, 0, 6);
  public static final Type ANY_TIME = new Type(Kind.ANY_TIME, 0, 6);

  /** The families of types. */
  public enum Kind {
    NULL("null"),
    BOOLEAN("a boolean"),
    TEXT("text"),
    INTEGER("a number"),
    DECIMAL("a number"),
    FLOAT("a float"),
    DATE("a date"),
    TIMESTAMP("a time with no zone"),
    INSTANT("an instant"),
    TIME("a time of day"),
    /** Text that is read as a date or a time. Each value says which it is. */
    ANY_TIME("a date or time"),
    INTERVAL("an interval");

    private final String description;

    Kind(String description) {
      this.description = description;
    }
  }

  private static Type of(Kind kind) {
    return new Type(kind, 0, 0);
  }

  /** Returns a decimal. Its whole digits are cut to what a typed file can hold. */
  public static Type decimal(int whole, int scale) {
    return scale == OPEN || scale > MAX_PRECISION
        ? NUMBER
        : new Type(Kind.DECIMAL, Math.min(whole, MAX_PRECISION - scale), scale);
  }

  /**
   * Returns the type of a sum, a product or the like of two exact numbers, given the digits that it
   * needs.
   */
  public static Type exact(Type one, Type other, int whole, int scale) {
    if (one.kind == Kind.INTEGER && other.kind == Kind.INTEGER) {
      return new Type(Kind.INTEGER, Math.min(whole, LONG_DIGITS), 0);
    }
    return one.scale == OPEN || other.scale == OPEN ? NUMBER : decimal(whole, scale);
  }

  /**
   * Returns the type in which an expression sees a column. What it has no type for, it sees as
   * text.
   */
  public static Type ofColumn(ColumnType column) {
    if (column instanceof ColumnType.Int whole) {
      return whole.signed() || whole.bits() < Long.SIZE ? INTEGER : decimal(LONG_DIGITS + 1, 0);
    }
    if (column instanceof ColumnType.Decimal number) {
      return decimal(number.precision() - number.scale(), number.scale());
    }
    if (column instanceof ColumnType.NumberText number) {
      return number.fitsLong() ? INTEGER : NUMBER;
    }
    if (column instanceof ColumnType.Floating) {
      return FLOAT;
    }
    if (column instanceof ColumnType.Time time) {
      return new Type(Kind.TIME, 0, time.digits());
    }
    if (column instanceof ColumnType.Timestamp time) {
      return new Type(time.instant() ? Kind.INSTANT : Kind.TIMESTAMP, 0, time.digits());
    }
    if (column == ColumnType.Simple.INT96) {
      return TIMESTAMP;
    }
    if (column == ColumnType.Simple.DATE) {
      return DATE;
    }
    // A column that is all null on one day may hold anything on the next.
    return column == ColumnType.Simple.BOOLEAN ? BOOLEAN : TEXT;
  }

  /** Returns the type of a column that holds such values. Intervals have none. */
  public ColumnType toColumn() {
    return switch (kind) {
      case NULL, TEXT -> ColumnType.Simple.TEXT;
      case BOOLEAN -> ColumnType.Simple.BOOLEAN;
      case INTEGER -> new ColumnType.Int(Long.SIZE, true);
      case DECIMAL ->
          scale == OPEN
              ? new ColumnType.NumberText(MAX_PRECISION - OPEN_PLACES, OPEN_PLACES, false)
              : new ColumnType.Decimal(Math.max(1, whole + scale), scale);
      case FLOAT -> new ColumnType.Floating(Double.SIZE);
      case DATE -> ColumnType.Simple.DATE;
      case TIME -> new ColumnType.Time(Math.max(6, scale), false);
      case TIMESTAMP, INSTANT, ANY_TIME ->
          new ColumnType.Timestamp(Math.max(6, scale), kind == Kind.INSTANT);
      case INTERVAL -> throw new IllegalStateException("No column holds intervals");
    };
  }

  public boolean is(Kind other) {
    return kind == other;
  }

  public boolean isExact() {
    return kind == Kind.INTEGER || kind == Kind.DECIMAL;
  }

  public boolean isNumber() {
    return isExact() || kind == Kind.FLOAT;
  }

  /** Returns whether it is a date, a time of day, or both. */
  public boolean isTime() {
    return kind == Kind.DATE
        || kind == Kind.TIMESTAMP
        || kind == Kind.INSTANT
        || kind == Kind.TIME
        || kind == Kind.ANY_TIME;
  }

  /** Returns whether its values take the type that they are needed in. */
  public boolean isOpen() {
    return kind == Kind.TEXT || kind == Kind.NULL;
  }

  public String describe() {
    return kind.description;
  }

  public ValueVector newValues() {
    return switch (kind) {
      case NULL, TEXT -> new TextValues();
      case BOOLEAN -> new BooleanValues();
      case INTEGER, DECIMAL -> new NumberValues();
      case FLOAT -> new FloatValues();
      case DATE, TIMESTAMP, INSTANT, TIME, ANY_TIME -> new TimeValues();
      case INTERVAL -> new IntervalValues();
    };
  }
}
