package dev.joist.kernel.key;

import dev.joist.kernel.row.BadValueException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;

/** Finds the instant at which the clocks of a zone showed a time. */
public final class Clocks {
  private Clocks() {}

  /**
   * Returns the zone's offset then. A time that the clocks skipped has the offset from before.
   *
   * @throws BadValueException if they showed it twice
   */
  public static ZoneOffset offset(LocalDateTime time, ZoneId zone) {
    List<ZoneOffset> offsets = zone.getRules().getValidOffsets(time);
    refuseRepeated(time, zone, offsets);
    return offsets.isEmpty() ? zone.getRules().getOffset(time) : offsets.get(0);
  }

  /** Throws {@link BadValueException} if the zone's clocks showed a time twice. */
  public static void refuseRepeated(LocalDateTime time, ZoneId zone) {
    refuseRepeated(time, zone, zone.getRules().getValidOffsets(time));
  }

  private static void refuseRepeated(LocalDateTime time, ZoneId zone, List<ZoneOffset> offsets) {
    if (offsets.size() > 1) {
      throw new BadValueException(
          "the clocks of %s showed %s twice, at %s and at %s"
              .formatted(zone, time, offsets.get(0), offsets.get(1)),
          "Export such times with their offset, or use --rejects FILE to set such rows aside."
              + " If those clocks never changed, give an offset as the --time-zone.");
    }
  }
}
