package dev.joist.cli;

import static dev.joist.report.Progress.Phase.JOINING;
import static dev.joist.report.Progress.Phase.READING;
import static dev.joist.report.Progress.Phase.WRITING;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.report.Progress;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class ProgressLineTest {
  private static final String ERASE = "\r\u001B[K";

  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
  private final PrintStream err = new PrintStream(printed, true, UTF_8);
  private final ProgressLine line = new ProgressLine(err, true, false);

  @Test
  void aShortRunDrawsAndErasesNothing() {
    line.accept(at(1, READING, 10, 100));
    line.erase();

    assertEquals("", shown());
  }

  @Test
  void aLongRunShowsItsPhaseBytesRateAndTimeLeft() {
    line.accept(at(1, READING, 10, 100));
    line.accept(at(3, READING, 25, 100));

    assertEquals(ERASE + "reading 25%, 25 MiB of 100 MiB, 7.5 MiB/s, 11 s left", shown());
  }

  @Test
  void eachPhaseHasItsOwnRate() {
    line.accept(at(1, READING, 900, 1000));
    line.accept(at(9, JOINING, 0, 1000));
    line.accept(at(10, JOINING, 1, 1000));

    assertEquals(
        ERASE
            + "joining 0%, 0 bytes of 1000 MiB"
            + ERASE
            + "joining 0%, 1 MiB of 1000 MiB, 1 MiB/s, 16 min left",
        shown());
  }

  @Test
  void withNoTotalItShowsThePhaseAndTheTimeSpent() {
    line.accept(at(75, JOINING, 0, 0));

    assertEquals(ERASE + "joining, 75 s so far", shown());
  }

  @Test
  void aPhaseWithAllItsBytesDonePromisesNoTimeLeft() {
    line.accept(at(1, READING, 10, 100));
    line.accept(at(9, READING, 100, 100));

    assertEquals(ERASE + "reading 100%, 9 s so far", shown());
  }

  @Test
  void withoutATerminalOnlyWarningsArePrintedAndEachOnce() {
    ProgressLine plain = new ProgressLine(err, false, false);
    plain.accept(at(5, JOINING, 1, 2, "Big."));
    plain.accept(at(6, JOINING, 2, 2, "Big."));

    assertEquals("warning: Big.\n", shown());
    assertEquals(
        "done\nwarning: Other.\n",
        plain.withoutShownWarnings("done\nwarning: Big.\nwarning: Other.\n"));
  }

  @Test
  void aWarningTakesTheLinesPlace() {
    line.accept(at(2, JOINING, 0, 0));
    line.accept(at(3, JOINING, 0, 0, "Big."));

    assertEquals(
        ERASE + "joining, 2 s so far" + ERASE + "warning: Big.\n" + ERASE + "joining, 3 s so far",
        shown());
  }

  @Test
  void theLineMakesWayForRowsOnTheSameTerminal() {
    ProgressLine shared = new ProgressLine(err, true, true);
    shared.accept(at(2, JOINING, 0, 0));
    shared.accept(at(3, WRITING, 1, 2));
    shared.erase();

    assertEquals(ERASE + "joining, 2 s so far" + ERASE, shown());
  }

  private static Progress at(
      int seconds, Progress.Phase phase, long doneMib, long totalMib, String... warnings) {
    return new Progress(
        phase, doneMib << 20, totalMib << 20, Duration.ofSeconds(seconds), List.of(warnings));
  }

  private String shown() {
    return printed.toString(UTF_8);
  }
}
