package dev.joist.format.orc;

import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Swar;
import dev.joist.kernel.type.ColumnType;
import dev.joist.kernel.type.ColumnType.Simple;
import dev.joist.kernel.value.Conversion;
import dev.joist.kernel.value.Digits;
import dev.joist.kernel.value.HybridCalendar;
import dev.joist.table.file.MalformedFileException;
import dev.joist.table.typed.TypedValues;
import java.time.Instant;
import java.util.Objects;
import org.apache.orc.OrcProto;
import org.apache.orc.storage.ql.exec.vector.DateColumnVector;
import org.apache.orc.storage.ql.exec.vector.TimestampColumnVector;

/** The decoders of one ORC file's dates and times, in the calendar that its writer meant. */
final class OrcTimes {
  private static final long MILLIS_PER_DAY = 86_400_000;
  private static final int JULIAN_DAY_OF_1970 = 2_440_588;
  private static final int NANOS_PER_SECOND = 1_000_000_000;

  /** Up to so many milliseconds from 1970, a long can count nanoseconds. */
  private static final long MAX_MILLIS_IN_NANOS = Long.MAX_VALUE / 1_000_000 - MILLIS_PER_DAY;

  private final OrcProto.Footer footer;
  private final int capacity;
  private final boolean hybrid;
  private final Conversion ofMillis = HybridCalendar.ofInstants(3, "UTC");
  private final Bytes spare = new Bytes();

  OrcTimes(OrcProto.Footer footer, int capacity) {
    this.footer = footer;
    this.capacity = capacity;
    // Of the writers that name no calendar, only Java's, which is number 0, used the hybrid one.
    hybrid =
        footer.getCalendar() == OrcProto.CalendarKind.UNKNOWN_CALENDAR
            ? footer.getWriter() == 0
            : footer.getCalendar() == OrcProto.CalendarKind.JULIAN_GREGORIAN;
  }

  OrcTypes.Decoder dates() {
    DateColumnVector values = new DateColumnVector(capacity);
    Conversion calendar = hybrid ? HybridCalendar.ofDates() : Conversion.NONE;
    return new OrcTypes.Decoder(
        Simple.DATE,
        values,
        (at, out) -> {
          int start = out.size();
          out.addInt(Math.toIntExact(values.vector[at]));
          TypedValues.convertLast(calendar, start, spare, out);
        });
  }

  /** ORC keeps nanoseconds in any year, and so does only INT96 among the column types. */
  OrcTypes.Decoder localTimes() {
    TimestampColumnVector values = new TimestampColumnVector(capacity);
    return new OrcTypes.Decoder(
        Simple.INT96,
        values,
        (at, out) -> {
          long millis = millis(values, at);
          out.addLong(
              Math.floorMod(millis, MILLIS_PER_DAY) / 1_000 * NANOS_PER_SECOND + nanos(values, at));
          out.addInt(Math.toIntExact(Math.floorDiv(millis, MILLIS_PER_DAY) + JULIAN_DAY_OF_1970));
        });
  }

  /**
   * Instants are in nanoseconds, unless the column's statistics show a year that those do not
   * reach.
   */
  OrcTypes.Decoder instants(int column) {
    int digits = reachesFar(column) ? 6 : 9;
    long perSecond = Digits.powerOfTen(digits);
    long nanosPerTick = NANOS_PER_SECOND / perSecond;
    TimestampColumnVector values = new TimestampColumnVector(capacity);
    return new OrcTypes.Decoder(
        new ColumnType.Timestamp(digits, true),
        values,
        (at, out) -> {
          long seconds = Math.floorDiv(millis(values, at), 1_000);
          int nanos = nanos(values, at);
          if (nanos % nanosPerTick != 0 || Math.abs(seconds) >= Long.MAX_VALUE / perSecond) {
            throw new MalformedFileException(
                "Joist cannot hold %s in this column, since nanoseconds reach only from 1677 to 2262. Write the column again in microseconds, with statistics."
                    .formatted(Instant.ofEpochSecond(seconds, nanos)));
          }
          out.addLong(seconds * perSecond + nanos / nanosPerTick);
        });
  }

  private boolean reachesFar(int column) {
    if (column >= footer.getStatisticsCount()) {
      return false;
    }
    OrcProto.TimestampStatistics range = footer.getStatistics(column).getTimestampStatistics();
    return range.getMinimumUtc() < -MAX_MILLIS_IN_NANOS
        || range.getMaximumUtc() > MAX_MILLIS_IN_NANOS;
  }

  /** Returns a millisecond within a time's second, in the calendar of ISO 8601. */
  private long millis(TimestampColumnVector values, int at) {
    // Before 1970, Arrow stores the next second and a negative fraction.
    int nanos = values.nanos[at];
    long millis = values.time[at] - (nanos < 0 ? nanos / 1_000_000 + 1_000 : 0);
    if (!hybrid) {
      return millis;
    }
    spare.clear();
    spare.addLong(millis);
    ofMillis.apply(spare.array(), 0, Long.BYTES, spare);
    return Swar.word(spare.array(), Long.BYTES);
  }

  private static int nanos(TimestampColumnVector values, int at) {
    int nanos = values.nanos[at];
    return Objects.checkIndex(nanos < 0 ? nanos + NANOS_PER_SECOND : nanos, NANOS_PER_SECOND);
  }
}
