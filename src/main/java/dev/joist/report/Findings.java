package dev.joist.report;

import dev.joist.words.Phrases;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** The sentences that the text and the page both say about a checked join. */
final class Findings {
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

  /** A gain and its option, without examples or a full stop. */
  static String advice(JoinReport join, WouldMatch gain) {
    return Phrases.number(gain.rows())
        + " of "
        + Phrases.count(join.left().unmatched(), "unmatched row")
        + " would match with "
        + option(gain);
  }

  /** What else stands out, each with the option that deals with it. */
  static List<String> others(JoinReport join) {
    List<String> findings = new ArrayList<>();
    SideReport left = join.left();
    if (left.unmatched() > left.missingKey() && worthTrying(join).isEmpty()) {
      findings.add(
          "Spaces, case, Unicode forms and number spellings explain none of the unmatched rows of "
              + Phrases.visible(left.name())
              + ". See them all with --left-unmatched FILE.");
    }
    if (left.multiple() > 0) {
      findings.add(
          rowsOf(left, left.multiple())
              + " matched more than one row"
              + Phrases.suchAs(left.multipleExamples(), 3)
              + ". Take one match with --first-match, or forbid this with --expect m:1.");
    }
    for (SideReport side : List.of(left, join.right())) {
      if (side.missingKey() > 0) {
        findings.add(
            rowsOf(side, side.missingKey())
                + " had a missing key. Leave such rows out with --drop-missing.");
      }
    }
    return findings;
  }

  private static String rowsOf(SideReport side, long rows) {
    return Phrases.count(rows, "row") + " of " + Phrases.visible(side.name());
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
