package dev.joist.kernel.compare;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.kernel.key.Dates;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Swar;
import java.time.ZoneOffset;
import java.time.temporal.TemporalAccessor;
import org.jspecify.annotations.Nullable;

/**
 * Reads one date or time after another, as joins on order do, and keeps the parts of the last. For
 * one thread.
 */
public final class TimeReader {
  private static final long SECONDS_PER_DAY = 86_400;
  private static final long FRACTION_PER_NANO = 1_000_000_000;

  /**
   * It puts a date with no time at a moment that no text can name, which tells it from midnight.
   */
  private static final TimeParser PARSER = new TimeParser(null, true);

  private final Bytes parsed = new Bytes();
  private ValueKind kind = ValueKind.ANY;
  private long seconds;
  private long fraction;
  private boolean isDay;
  private int offset;

  /**
   * Reads a value that has no spaces around it, and returns whether it is a date, a time or an
   * infinity.
   *
   * @param dates the pattern of its input, if that has one
   */
  public boolean read(@Nullable Dates dates, byte[] bytes, int from, int to) {
    parsed.clear();
    if (dates != null && PARSER.parse(new String(bytes, from, to - from, UTF_8), dates, parsed)) {
      take();
      TemporalAccessor fields =
          kind == ValueKind.INSTANT ? dates.parse(new String(bytes, from, to - from, UTF_8)) : null;
      offset =
          fields == null
              ? 0
              : (int) (Dates.localTime(fields).toEpochSecond(ZoneOffset.UTC) - seconds);
      return true;
    }
    if (from == to
        || !(NumberParser.parseInfinity(bytes, from, to, parsed)
            || PARSER.parse(bytes, from, to, parsed))) {
      return false;
    }
    take();
    offset = kind == ValueKind.INSTANT ? TimeParser.finalOffset(bytes, from, to) : 0;
    return true;
  }

  private void take() {
    byte[] bytes = parsed.array();
    kind = SortValue.kind(bytes, 0);
    seconds = SortValue.high(bytes, 0);
    fraction = kind == ValueKind.ANY ? 0 : Swar.word(bytes, 1 + Long.BYTES);
    isDay = fraction == SortValue.ONE - 1;
    if (isDay) {
      seconds -= SECONDS_PER_DAY - 1;
      fraction = 0;
    }
  }

  /** Returns {@link ValueKind#ANY} for an infinity. */
  public ValueKind kind() {
    return kind;
  }

  /**
   * Returns the seconds since 1970 or since midnight. An infinity has the least or the greatest
   * long.
   */
  public long seconds() {
    return seconds;
  }

  public int nanos() {
    return (int) (fraction / FRACTION_PER_NANO);
  }

  /** Returns whether it is a date with no time. */
  public boolean isDay() {
    return isDay;
  }

  /** Returns the seconds by which an instant's clock was ahead of UTC. */
  public int offset() {
    return offset;
  }

  /**
   * Returns whether a time ends in what looks like an offset or a zone. It reads only the last
   * bytes.
   */
  public static boolean hasOffset(byte[] bytes, int from, int to) {
    int at = to - 1;
    while (at > from && (bytes[at] == ':' || NumberParser.isDigit(bytes[at]))) {
      at--;
    }
    return at - from > "2026-03-01T".length()
        && (bytes[at] == '+'
            || bytes[at] == '-'
            || (at == to - 1 && "ZzCT".indexOf(bytes[at]) >= 0));
  }
}
