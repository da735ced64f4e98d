package dev.joist.expr.value;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.joist.kernel.compare.TimeReader;
import dev.joist.kernel.compare.ValueKind;
import dev.joist.kernel.key.Clocks;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.value.Times;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import org.jspecify.annotations.Nullable;

/** Dates and times. Each value has its own kind, since one column of text may hold several. */
public final class TimeValues extends ValueVector {
  public static final long SECONDS_PER_DAY = 86_400;

  private final ValueKind[] kinds = new ValueKind[ROWS];
  private final long[] seconds = new long[ROWS];
  private final int[] nanos = new int[ROWS];

  /** For an instant, the seconds by which its text was ahead of UTC. */
  private final int[] offsets = new int[ROWS];

  /** Whether each is a date with no time. */
  private final boolean[] days = new boolean[ROWS];

  /** Sets a time by its seconds since 1970, or since midnight. */
  public void set(int row, ValueKind kind, long second, int nano) {
    if (kinds[row] != kind) {
      kinds[row] = kind;
    }
    seconds[row] = second;
    nanos[row] = nano;
    offsets[row] = 0;
    days[row] = false;
  }

  public void set(int row, TimeReader read) {
    set(row, read.kind(), read.seconds(), read.nanos());
    offsets[row] = read.offset();
    days[row] = read.isDay();
  }

  public void setClock(int row, LocalDateTime clock) {
    set(
        row,
        ValueKind.ZONELESS,
        clock.toEpochSecond(ZoneOffset.UTC),
        clock.get(ChronoField.NANO_OF_SECOND));
  }

  public void setDay(int row, long epochDay) {
    set(row, ValueKind.ZONELESS, LocalDate.ofEpochDay(epochDay).toEpochDay() * SECONDS_PER_DAY, 0);
    days[row] = true;
  }

  public void setInfinity(int row, long sign) {
    set(row, ValueKind.ANY, sign < 0 ? Long.MIN_VALUE : Long.MAX_VALUE, 0);
  }

  /** Sets the instant at which a zone's clocks showed a time. */
  public void setInstant(int row, LocalDateTime clock, ZoneId zone) {
    ZoneOffset offset = Clocks.offset(clock, zone);
    set(row, ValueKind.INSTANT, clock.toEpochSecond(offset), clock.get(ChronoField.NANO_OF_SECOND));
    offsets[row] = offset.getTotalSeconds();
  }

  /**
   * Sets a row to a time some interval later. Months and days move the clock, and the rest passes
   * as time does.
   */
  public void setSum(int row, TimeValues from, SqlInterval interval, @Nullable ZoneId zone) {
    copy(row, from, row);
    if (isInfinite(row)) {
      return;
    }
    if (interval.months() != 0 || interval.days() != 0) {
      LocalDateTime clock =
          clock(row, zone).plusMonths(interval.months()).plusDays(interval.days());
      if (kinds[row] == ValueKind.INSTANT) {
        setInstant(row, clock, zoneOf(row, zone));
      } else {
        setClock(row, clock);
      }
    }
    Instant moved = Instant.ofEpochSecond(seconds[row], nanos[row]).plus(interval.time());
    seconds[row] =
        kinds[row] == ValueKind.TIME_OF_DAY
            ? Math.floorMod(moved.getEpochSecond(), SECONDS_PER_DAY)
            : moved.getEpochSecond();
    nanos[row] = moved.getNano();
    days[row] = false;
  }

  public ValueKind kind(int row) {
    return kinds[row];
  }

  public long seconds(int row) {
    return seconds[row];
  }

  public int nanos(int row) {
    return nanos[row];
  }

  public boolean isDay(int row) {
    return days[row];
  }

  public boolean isInfinite(int row) {
    return kinds[row] == ValueKind.ANY;
  }

  /**
   * Returns the zone in which an instant is read: the job's, or else the offset that it was written
   * with.
   */
  public ZoneId zoneOf(int row, @Nullable ZoneId zone) {
    return zone == null ? ZoneOffset.ofTotalSeconds(offsets[row]) : zone;
  }

  /** Returns what a calendar and a clock show at a finite time. */
  public LocalDateTime clock(int row, @Nullable ZoneId zone) {
    if (kinds[row] == ValueKind.TIME_OF_DAY) {
      throw new ValueFault(text(row), "has no date", "");
    }
    return kinds[row] == ValueKind.INSTANT
        ? LocalDateTime.ofInstant(
            Instant.ofEpochSecond(seconds[row], nanos[row]), zoneOf(row, zone))
        : LocalDateTime.ofEpochSecond(seconds[row], nanos[row], ZoneOffset.UTC);
  }

  /** Returns a value's seconds on the same scale as those of another vector's value in that row. */
  public long secondsBeside(int row, TimeValues other, @Nullable ZoneId zone) {
    return beside(seconds[row], row, other, zone);
  }

  private long beside(long second, int row, TimeValues other, @Nullable ZoneId zone) {
    ValueKind theirs = other.kinds[row];
    if (kinds[row] == theirs || isInfinite(row) || other.isInfinite(row)) {
      return second;
    }
    if (kinds[row] == ValueKind.TIME_OF_DAY || theirs == ValueKind.TIME_OF_DAY) {
      throw new ValueFault(
          null,
          "the time of day "
              + (theirs == ValueKind.TIME_OF_DAY ? other : this).text(row)
              + " meets a date",
          "cast(... as time)");
    }
    if (kinds[row] == ValueKind.INSTANT) {
      return second;
    }
    if (zone == null) {
      throw new ValueFault(
          null,
          text(row) + ", which has no zone, meets the instant " + other.text(row),
          "--time-zone to say where times with no zone are");
    }
    return second
        - Clocks.offset(LocalDateTime.ofEpochSecond(second, 0, ZoneOffset.UTC), zone)
            .getTotalSeconds();
  }

  /**
   * Compares a row's value with that of another vector.
   *
   * @param isUpperBound whether the other is an inclusive bound, so that a date stands for its
   *     whole day
   */
  public int compare(int row, TimeValues other, boolean isUpperBound, @Nullable ZoneId zone) {
    long own = secondsBeside(row, other, zone);
    if (isUpperBound && other.days[row] && !days[row]) {
      return own < other.beside(other.seconds[row] + SECONDS_PER_DAY, row, this, zone) ? -1 : 1;
    }
    long theirs = other.secondsBeside(row, this, zone);
    return own == theirs
        ? Integer.compare(nanos[row], other.nanos[row])
        : Long.compare(own, theirs);
  }

  /** Adds the text that an output would have. */
  public void addText(int row, Bytes out) {
    if (isInfinite(row)) {
      Times.addInfinity(Long.signum(seconds[row]), out);
    } else if (days[row]) {
      Times.addDate(Math.floorDiv(seconds[row], SECONDS_PER_DAY), out);
    } else if (kinds[row] == ValueKind.TIME_OF_DAY) {
      Times.addTime(seconds[row], nanos[row], out);
    } else {
      Times.addTimestamp(seconds[row], nanos[row], kinds[row] == ValueKind.INSTANT, out);
    }
  }

  public String text(int row) {
    Bytes text = new Bytes();
    addText(row, text);
    return new String(text.toArray(), US_ASCII);
  }

  @Override
  public void copy(int row, ValueVector from, int fromRow) {
    TimeValues times = (TimeValues) from;
    int offset = times.offsets[fromRow];
    boolean isDay = times.days[fromRow];
    set(row, times.kinds[fromRow], times.seconds[fromRow], times.nanos[fromRow]);
    offsets[row] = offset;
    days[row] = isDay;
  }
}
