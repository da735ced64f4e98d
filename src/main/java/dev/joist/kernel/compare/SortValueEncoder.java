package dev.joist.kernel.compare;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.joist.job.InvalidJobException;
import dev.joist.kernel.key.Amounts;
import dev.joist.kernel.key.Dates;
import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.key.Readings;
import dev.joist.kernel.key.Readings.Reading;
import dev.joist.kernel.key.Spaces;
import dev.joist.kernel.row.BadValueException;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.CellEncoder;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.row.Fields;
import dev.joist.kernel.row.Span;
import dev.joist.words.Phrases;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Encodes the cell that a range or band join compares. The cell is empty if the row has no value. A
 * point is one {@link SortValue}, and a range is two, each with a length prefix. Thread-safe.
 */
public final class SortValueEncoder implements CellEncoder {
  private static final long serialVersionUID = 1L;

  private final Shape shape;
  private final List<String> names;
  private final ValueKind kind;
  private final Readings readings;
  private final TimeParser times;
  private final TimeParser includedEnds;

  /** What a side's columns hold. */
  public enum Shape {
    POINT,
    /** A point whose numbers may be written as {@link Amounts}. */
    AMOUNT_POINT,

    /** Two columns, of which an empty one is an open end. */
    RANGE,
    /** A range that holds its end, and so all of the day if that is a date with no time. */
    CLOSED_RANGE,
    /** A {@link #RANGE} that is bad if it ends before it starts. */
    RISING_RANGE,
    /** Likewise, a {@link #CLOSED_RANGE}. */
    RISING_CLOSED_RANGE,
    /** One column of CIDR blocks. */
    NETWORK,
    /** Whatever its column holds, the same point: the left of a cross join. */
    ANY_POINT,
    /** Whatever its column holds, a range with open ends. */
    EVERY_POINT;

    /** Returns the kind that its values have whatever the data, or null if the data decides. */
    public @Nullable ValueKind fixedKind() {
      return switch (this) {
        case NETWORK -> ValueKind.ADDRESS;
        case ANY_POINT, EVERY_POINT -> ValueKind.ANY;
        case POINT, AMOUNT_POINT, RANGE, CLOSED_RANGE, RISING_RANGE, RISING_CLOSED_RANGE -> null;
      };
    }
  }

  /**
   * An encoder of one side's columns.
   *
   * @param names theirs, for messages
   * @param kind what every value must be
   * @param conventions those of each {@link Fields#origin}
   * @param zone where times with no zone are, if they are to be instants
   */
  public SortValueEncoder(
      Shape shape,
      List<String> names,
      ValueKind kind,
      List<KeyRule.Conventions> conventions,
      @Nullable ZoneId zone) {
    this.shape = shape;
    this.names = names;
    this.kind = kind;
    readings = new Readings(conventions);
    times = new TimeParser(zone, false);
    includedEnds = new TimeParser(zone, true);
  }

  @Override
  public boolean mayRefuse() {
    return true;
  }

  @Override
  public void write(ColumnVector[] columns, int row, Bytes out) {
    int cell = out.size();
    for (int i = 0; i < columns.length; i++) {
      write(
          i,
          columns[i].origin(),
          columns[i].bytes(),
          columns[i].start(row),
          columns[i].end(row),
          out);
    }
    if ((shape == Shape.RISING_RANGE || shape == Shape.RISING_CLOSED_RANGE)
        && falls(out.array(), cell)) {
      throw new BadValueException(
          "the range ends at %s in column %s, before it starts at %s"
              .formatted(
                  quoted(columns[1], row), Phrases.quoted(names.get(1)), quoted(columns[0], row)),
          "Check that --overlap names the start first, or use --rejects FILE to set such rows aside.");
    }
  }

  private static boolean falls(byte[] bytes, int cell) {
    long start = Span.content(bytes, cell);
    long end = Span.content(bytes, Span.end(start));
    return SortValue.high(bytes, end) <= SortValue.high(bytes, start)
        && new SortValue().read(bytes, end).compare(new SortValue().read(bytes, start)) < 0;
  }

  private static String quoted(ColumnVector column, int row) {
    return Phrases.quoted(
        new String(column.bytes(), column.start(row), column.end(row) - column.start(row), UTF_8));
  }

  @Override
  public byte[] constant(@Nullable String value) {
    Bytes text = new Bytes();
    text.add(requireNonNullElse(value, "").getBytes(UTF_8));
    Bytes out = new Bytes();
    try {
      write(0, Fields.NULL, text.array(), 0, text.size(), out);
    } catch (BadValueException indicator) {
      throw new InvalidJobException(
          "The --indicator " + Phrases.quoted(names.get(0)) + " is text. Compare another column.");
    }
    return out.toArray();
  }

  private void write(int column, int origin, byte[] bytes, int start, int end, Bytes out) {
    Reading reading = readings.of(origin);
    int from = Spaces.skip(bytes, start, end);
    int to = Spaces.skipBack(bytes, from, end);
    boolean isNull = reading.isNull(bytes, from, to);
    int valueFrom = kind == ValueKind.TEXT ? start : from;
    int valueTo = kind == ValueKind.TEXT ? end : to;
    switch (shape) {
      case POINT, AMOUNT_POINT -> {
        if (!isNull) {
          writeValue(column, reading, bytes, valueFrom, valueTo, out);
        }
      }
      case RANGE, CLOSED_RANGE, RISING_RANGE, RISING_CLOSED_RANGE -> {
        int length = out.openLength();
        if (isNull) {
          SortValue.writeOpenEnd(column == 1, out);
        } else {
          writeValue(column, reading, bytes, valueFrom, valueTo, out);
        }
        out.closeLength(length);
      }
      case NETWORK -> {
        if (!isNull && !AddressParser.parseNetwork(bytes, from, to, out)) {
          throw refused(column, reading, bytes, from, to).noNetwork();
        }
      }
      case ANY_POINT -> SortValue.write(ValueKind.NUMBER, 0, 0, out);
      case EVERY_POINT -> {
        for (int bound = 0; bound < 2; bound++) {
          int length = out.openLength();
          SortValue.writeOpenEnd(bound == 1, out);
          out.closeLength(length);
        }
      }
    }
  }

  private void writeValue(int column, Reading reading, byte[] bytes, int from, int to, Bytes out) {
    if (kind == ValueKind.TEXT) {
      SortValue.writeText(bytes, from, to, out);
      return;
    }
    if (kind != ValueKind.ADDRESS && NumberParser.parseInfinity(bytes, from, to, out)) {
      return;
    }
    int start = out.size();
    if (!parse(column, reading, bytes, from, to, out)) {
      throw refused(column, reading, bytes, from, to).unreadable(kind, shape == Shape.AMOUNT_POINT);
    }
    if (kind != ValueKind.ANY && out.array()[start] != kind.ordinal()) {
      throw refused(column, reading, bytes, from, to)
          .otherKind(ValueKind.values()[out.array()[start]], kind);
    }
  }

  /** The expected kind is tried first. */
  private boolean parse(int column, Reading reading, byte[] bytes, int from, int to, Bytes out) {
    TimeParser parser =
        column == 1 && (shape == Shape.CLOSED_RANGE || shape == Shape.RISING_CLOSED_RANGE)
            ? includedEnds
            : times;
    Dates dates = reading.dates();
    if (dates != null && (kind.isTime() || kind == ValueKind.ANY)) {
      String text = new String(bytes, from, to - from, UTF_8);
      if (parser.parse(text, dates, out)) {
        return true;
      }
      dates.refuseSwapped(text, names.get(column), reading.conventions().input());
    }
    return (kind.isTime() && parser.parse(bytes, from, to, out))
        || (kind == ValueKind.ADDRESS && AddressParser.parse(bytes, from, to, out))
        || NumberParser.parse(bytes, from, to, reading.decimalComma(), out)
        || (shape == Shape.AMOUNT_POINT
            ? NumberParser.parseAmount(bytes, from, to, reading.decimalComma(), out)
            : AddressParser.parse(bytes, from, to, out))
        || (!kind.isTime() && parser.parse(bytes, from, to, out));
  }

  private RefusedValue refused(int column, Reading reading, byte[] bytes, int from, int to) {
    return new RefusedValue(
        new String(bytes, from, to - from, UTF_8),
        names.get(column),
        reading.conventions().input());
  }

  /**
   * Compares by value, because the cells of an intermediate record are looked up by equality, even
   * after serialization.
   */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof SortValueEncoder encoder
        && shape == encoder.shape
        && kind == encoder.kind
        && names.equals(encoder.names)
        && times.equals(encoder.times);
  }

  @Override
  public int hashCode() {
    return names.hashCode();
  }
}
