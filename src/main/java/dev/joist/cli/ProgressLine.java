package dev.joist.cli;

import dev.joist.report.Progress;
import dev.joist.words.Phrases;
import java.io.PrintStream;
import java.time.Duration;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Shows warnings as they arise and, on a terminal, one line of progress that rewrites itself. */
final class ProgressLine implements Consumer<Progress> {
  private static final Duration QUIET_AT_FIRST = Duration.ofMillis(1_500);
  private static final Duration BEFORE_A_RATE = Duration.ofMillis(400);
  private static final String ERASE = "\r\u001B[K";

  private final PrintStream err;
  private final boolean terminal;
  private final Set<String> warned = new HashSet<>();
  private final Map<Progress.Phase, Progress> firstSeen = new EnumMap<>(Progress.Phase.class);
  private final boolean rowsShareTerminal;
  private boolean showing;

  /**
   * A line on this stream.
   *
   * @param rowsShareTerminal whether rows go to standard output, where they would run into the line
   */
  ProgressLine(PrintStream err, boolean terminal, boolean rowsShareTerminal) {
    this.err = err;
    this.terminal = terminal;
    this.rowsShareTerminal = rowsShareTerminal;
  }

  @Override
  public synchronized void accept(Progress progress) {
    for (String warning : progress.warnings()) {
      if (warned.add(warning)) {
        erase();
        err.println("warning: " + warning);
      }
    }
    Progress first = firstSeen.computeIfAbsent(progress.phase(), phase -> progress);
    if (rowsShareTerminal && progress.phase() == Progress.Phase.WRITING) {
      erase();
    } else if (terminal && progress.elapsed().compareTo(QUIET_AT_FIRST) >= 0) {
      err.print(ERASE + describe(progress, first));
      err.flush();
      showing = true;
    }
  }

  private static String describe(Progress now, Progress first) {
    // Planning takes long only while it lists files or drains a pipe.
    String phase =
        now.phase() == Progress.Phase.PLANNING ? "opening the inputs" : Phrases.word(now.phase());
    // Once all is read, nothing tells how long the rest of the phase will take.
    if (now.bytesDone() >= now.bytesTotal()) {
      return phase
          + (now.bytesTotal() == 0 ? ", " : " 100%, ")
          + time(now.elapsed().toSeconds())
          + " so far";
    }
    String done =
        "%s %s%%, %s of %s"
            .formatted(
                phase,
                100 * now.bytesDone() / now.bytesTotal(),
                Phrases.size(now.bytesDone()),
                Phrases.size(now.bytesTotal()));
    Duration spent = now.elapsed().minus(first.elapsed());
    long rate = 1000 * (now.bytesDone() - first.bytesDone()) / Math.max(1, spent.toMillis());
    if (rate <= 0 || spent.compareTo(BEFORE_A_RATE) < 0) {
      return done;
    }
    return done
        + ", "
        + Phrases.size(rate)
        + "/s, "
        + time((now.bytesTotal() - now.bytesDone()) / rate + 1)
        + " left";
  }

  private static String time(long seconds) {
    return seconds < 120 ? seconds + " s" : seconds / 60 + " min";
  }

  synchronized void erase() {
    if (showing) {
      err.print(ERASE);
      err.flush();
      showing = false;
    }
  }

  /** A summary without the warnings that have been shown already. */
  synchronized String withoutShownWarnings(String summary) {
    String rest = summary;
    for (String warning : warned) {
      rest = rest.replace("warning: " + warning + "\n", "");
    }
    return rest;
  }
}
