package dev.joist.report;

import dev.joist.job.How;
import dev.joist.words.Phrases;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** The sentences that the text and the page both say about a checked join. */
final class Findings {
  /** A sentence that says what stands out, and one with the option that deals with it. */
  record Finding(String fact, String remedy) {}

  private Findings() {}

  /** The gains worth trying, largest first. All four together count only if they gain more. */
  static List<WouldMatch> worthTrying(JoinReport join) {
    List<WouldMatch> worth = new ArrayList<>();
    long best = 0;
    for (WouldMatch gain : join.wouldMatch()) {
      if (gain.rows() > (gain.name().equals("all") ? best : 0)) {
        worth.add(gain);
        best = Math.max(best, gain.rows());
      }
    }
    worth.sort(Comparator.comparingLong(WouldMatch::rows).reversed());
    return worth;
  }

  /** The option that brings a gain. */
  static String option(WouldMatch gain) {
    return "--normalize "
        + gain.normalize().stream().map(Phrases::word).collect(Collectors.joining(","));
  }

  /** What a gain is, up to the option that brings it. */
  static String gain(JoinReport join, WouldMatch gain) {
    return Phrases.number(gain.rows())
        + " of "
        + Phrases.count(join.left().unmatched(), "unmatched row")
        + " would match with";
  }

  /**
   * What else stands out.
   *
   * @param label what to call the side of this name
   */
  static List<Finding> others(JoinReport join, UnaryOperator<String> label) {
    List<Finding> findings = new ArrayList<>();
    SideReport left = join.left();
    boolean searched = !join.wouldMatch().isEmpty();
    if (searched && left.unmatched() > left.missingKey() && worthTrying(join).isEmpty()) {
      findings.add(
          new Finding(
              "Spaces, case, Unicode forms and number spellings explain none of the unmatched rows of "
                  + label.apply(left.name())
                  + ".",
              "See them all with --left-unmatched FILE."));
    }
    if (left.multiple() > 0) {
      findings.add(
          new Finding(
              rowsOf(label.apply(left.name()), left.multiple())
                  + " matched more than one row"
                  + Phrases.suchAs(left.multipleExamples(), 3)
                  + ".",
              // --first-match is refused in the other kinds of join.
              join.how() == How.LEFT || join.how() == How.INNER
                  ? "Take one match with --first-match, or forbid this with --expect m:1."
                  : "Forbid this with --expect m:1."));
    }
    for (SideReport side : List.of(left, join.right())) {
      if (side.missingKey() > 0) {
        findings.add(
            new Finding(
                rowsOf(label.apply(side.name()), side.missingKey()) + " had a missing key.",
                "Leave such rows out with --drop-missing."));
      }
    }
    return findings;
  }

  private static String rowsOf(String side, long rows) {
    return Phrases.count(rows, "row") + " of " + side;
  }

  /** The kind and key of a join: {@code left join on country=code}. */
  static String title(JoinReport join) {
    List<String> keys = new ArrayList<>();
    for (int i = 0; i < join.left().on().size(); i++) {
      String left = join.left().on().get(i);
      String right = join.right().on().get(i);
      keys.add(Phrases.visible(left.equals(right) ? left : left + "=" + right));
    }
    return Phrases.word(join.how()) + " join on " + String.join(",", keys);
  }
}
