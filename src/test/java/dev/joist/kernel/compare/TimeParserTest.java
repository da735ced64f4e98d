package dev.joist.kernel.compare;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.time.LocalDate;
import org.junit.jupiter.api.Test;

class TimeParserTest {
  @Test
  void everyDayWithAYearOfFourDigitsIsCountedAsJavaCountsIt() {
    for (LocalDate day = LocalDate.of(0, 1, 1); day.getYear() < 10_000; day = day.plusDays(1)) {
      assertEquals(
          day.toEpochDay(),
          TimeParser.epochDay(day.getYear(), day.getMonthValue(), day.getDayOfMonth()));
    }
  }
}
