package dev.joist.driver;

import dev.joist.grouping.JoinKinds;
import dev.joist.job.How;
import dev.joist.job.Side;
import dev.joist.job.Strategy;
import dev.joist.kernel.join.Selection;
import dev.joist.kernel.stats.JoinStats;
import dev.joist.kernel.stats.LikeStats;
import dev.joist.logical.DiffColumns;
import dev.joist.logical.JoinNode;
import dev.joist.logical.Port;
import dev.joist.logical.match.Candidates;
import dev.joist.physical.JoinPlan;
import dev.joist.physical.Plan;
import dev.joist.report.JoinReport;
import dev.joist.report.SideReport;
import dev.joist.words.Phrases;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The signs that a join which ran is not the join that was meant. */
final class Warnings {

  /** Beyond this many rows, one element for each is slow enough to say so. */
  private static final long LARGE_FOR_COGROUP = 100_000;

  /** Trying this many takes minutes. */
  private static final double MANY_PAIRS = 1e10;

  private Warnings() {}

  static List<String> beforeRunning(Plan plan) {
    for (JoinPlan join : plan.joins()) {
      if (join.node().strategy() == Strategy.COGROUP
          && join.profiling() != JoinPlan.Profiling.INSTEAD_OF_JOIN
          && join.node().port(Port.Rows.RESULT).scans().stream()
                  .mapToLong(scan -> scan.source().size().rows())
                  .sum()
              > LARGE_FOR_COGROUP) {
        return List.of("cogroup is slow on inputs of this size: --strategy auto is much faster.");
      }
      double pairs =
          Stream.of(Side.values())
              .mapToDouble(
                  side -> join.node().side(side).from().scans().get(0).source().size().rows())
              .reduce(1, (one, other) -> one * other);
      if (join.node().residual().isPresent()
          && join.node().candidates().triesEveryPair()
          && pairs > MANY_PAIRS) {
        return List.of(
            "With no key, --and tries every pair of rows, which are about "
                + Phrases.number((long) pairs)
                + ". Give what must be equal as --on, or a range as --between or --near.");
      }
    }
    return List.of();
  }

  static List<String> ofDiff(JoinReport join, DiffColumns columns) {
    List<String> warnings = new ArrayList<>();
    if (!columns.isKeyless()
        && join.left().matched() == 0
        && join.left().rows() > 0
        && join.right().rows() > 0) {
      warnings.add(
          "No key is in both inputs, so every row counts as removed or added. joist check can say why.");
    }
    return warnings;
  }

  static Optional<String> ofDecisions(JoinNode node, JoinReport join, JoinStats stats) {
    LikeStats like =
        (node.cascade().isPresent() ? stats.pass(node.passes().size() - 1) : stats).like();
    return like.stranded() == 0
        ? Optional.empty()
        : Optional.of(
            "The decisions on %s of %s name a partner that %s does not have%s, so those rows are unmatched. Check how it is spelled, or clear the decision."
                .formatted(
                    Phrases.count(like.stranded(), "row"),
                    join.left().name(),
                    join.right().name(),
                    Phrases.suchAs(like.strandedExamples(), 3).replace("such as", "as for")));
  }

  static List<String> ofPatch(JoinReport join) {
    return (join.left().matched() == 0 && join.left().rows() > 0 && join.right().rows() > 0)
        ? List.of(
            "The base has none of the changes' keys, so no row was updated. If some should be, joist check can say why.")
        : List.of();
  }

  static List<String> ofJoin(JoinReport join, JoinNode node) {
    Candidates candidates = node.candidates();

    SideReport left = join.left();
    SideReport right = join.right();
    String why =
        join.wouldMatch().isEmpty()
                && node.cascade().isEmpty()
                && (join.condition() == null || left.noKey() > 0)
            ? " joist check can say why."
            : "";
    List<String> warnings = new ArrayList<>();
    if (left.matched() == 0) {
      SideReport smaller = left.rows() == 0 ? left : right;
      warnings.add(
          "Nothing matched between "
              + left.name()
              + " and "
              + right.name()
              + (smaller.rows() == 0 ? ", since " + smaller.name() + " has no rows." : "." + why));
    } else if (isLittle(left) && isLittle(right)) {
      warnings.add(
          "Fewer than half of the rows of "
              + left.name()
              + " and of "
              + right.name()
              + " matched."
              + why);
    }
    // Several rows for one are what groups and lists of keys ask for.
    if (node.passes().stream()
        .anyMatch(pass -> pass.grouping().isPresent() || pass.hasKeyLists())) {
      return warnings;
    }
    if (join.how() == How.LEFT && join.outputRows() > left.rows()) {
      warnings.add(
          "The left join gives more rows than %s has (%s from %s), since %s in %s%s."
              .formatted(
                  left.name(),
                  Phrases.number(join.outputRows()),
                  Phrases.number(left.rows()),
                  candidates.triesEveryPair()
                      ? "several rows fit"
                      : candidates.matchesRanges() ? "ranges overlap" : "keys repeat",
                  right.name(),
                  Phrases.suchAs(left.multipleExamples(), 3)));
    }
    if (left.multiple() > 0
        && right.multiple() > 0
        && !candidates.matchesRanges()
        && node.selection() instanceof Selection.All
        && JoinKinds.emitsPairs(join.how())) {
      warnings.add(
          "Rows on both sides matched several rows, so the join with %s is many-to-many. To use each row once, give --pair. To forbid it, use --expect m:1."
              .formatted(right.name()));
    }
    return warnings;
  }

  private static boolean isLittle(SideReport side) {
    return side.matched() < side.unmatched();
  }
}
