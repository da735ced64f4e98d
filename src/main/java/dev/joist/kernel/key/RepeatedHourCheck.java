package dev.joist.kernel.key;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.time.LocalDateTime;
import java.time.ZoneId;

/** Refuses a typed time with no zone that is two instants in the zone of its clocks. */
public record RepeatedHourCheck(ZoneId zone) implements KeyCheck {
  @Override
  public void check(int origin, byte[] bytes, int from, int to) {
    // A null is empty, and an infinity ends in a letter.
    if (from < to && bytes[to - 1] <= '9') {
      Clocks.refuseRepeated(
          LocalDateTime.parse(new String(bytes, from, to - from, US_ASCII)), zone);
    }
  }
}
