package dev.joist.driver;

import dev.joist.kernel.stats.JoinStats;
import dev.joist.logical.JoinNode;
import dev.joist.report.JoinReport;
import dev.joist.report.PassReport;
import dev.joist.words.Phrases;
import java.util.ArrayList;
import java.util.List;

/** The signs that the passes of a join did not work together as they were meant to. */
final class PassWarnings {
  private PassWarnings() {}

  static List<String> of(JoinNode node, JoinReport join, JoinStats stats) {
    List<String> warnings = new ArrayList<>();
    List<JoinNode> passes = node.passes();
    long again =
        join.passes().stream().mapToLong(PassReport::rightMatched).sum() - join.right().matched();
    if (again > 0 && passes.stream().anyMatch(pass -> pass.rule().usesRowsOnce())) {
      warnings.add(
          "Rows of %s matched in more than one pass, so they were used twice. To use each once, give every pass --pair, --settle or --combine."
              .formatted(join.right().name()));
    }
    if (stats.rematched() > 0) {
      warnings.add(
          "A later pass matched %s whose group did not add up%s. Check that such a row was not meant for that group."
              .formatted(
                  Phrases.count(stats.rematched(), "row"),
                  Phrases.suchAs(stats.rematchedExamples(), 3)));
    }
    long equalled = node.cascade().isEmpty() ? 0 : stats.pass(passes.size() - 1).equalled();
    if (equalled > 0) {
      warnings.add(
          "%s of %s stayed unmatched, although a single candidate has the same amount. --combine takes only sets, so match those first, in a job file's pass with --pair."
              .formatted(Phrases.count(equalled, "row"), join.left().name()));
    }
    return warnings;
  }
}
