package dev.joist.kernel.key;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DateTextTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          2024/03/09                    | 2024-03-09
          2024.3.9 9:05                 | 2024-03-09T09:05
          2024-Mar-09                   | 2024-03-09
          9 Mar 2024                    | 2024-03-09
          09MAR2024:10:15:00            | 2024-03-09T10:15:00
          9. September 2024             | 2024-09-09
          March 9th, 2024 at 12:05 am   | 2024-03-09T00:05
          Mar 9, 2024, 1:05:07.25 PM    | 2024-03-09T13:05:07.25
          Sat, 09 Mar 2024 10:15:00 GMT | 2024-03-09T10:15:00Z
          09/Mar/2024:10:15:00 -0700    | 2024-03-09T10:15:00-0700
          """)
  void aSpellingThatShowsItsOrderHasOneReadingAndAPatternThatReadsIt(String text, String iso) {
    DateText date = DateText.of(text);

    assertEquals(iso, date.iso());
    assertEquals(1, Dates.fitting(date.patterns(), text).size());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          09/03/2024       | dd/MM/yyyy;MM/dd/yyyy
          9.3.2024 1:05 PM | dd.MM.yyyy hh:mm a;MM.dd.yyyy hh:mm a
          13/03/2024       | dd/MM/yyyy
          01-SEP-24        | dd-MMM-yy;yy-MMM-dd
          20240309         | yyyyMMdd
          """)
  void anyOtherIsNotReadButOffersThePatternsThatFit(String text, String patterns) {
    DateText date = DateText.of(text);

    assertNull(date.iso());
    assertEquals(List.of(patterns.split(";")), Dates.fitting(date.patterns(), text));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2024/13/01",
        "30 Feb 2024",
        "9 Marx 2024",
        "Mar 2024",
        "2024 3 9",
        "9 Mar 2024 13:00 PM"
      })
  void whatIsNoDateIsNotRead(String text) {
    DateText date = DateText.of(text);

    assertNull(date == null ? null : date.iso());
  }
}
