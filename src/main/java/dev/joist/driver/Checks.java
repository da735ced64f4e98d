package dev.joist.driver;

import dev.joist.grouping.JoinKinds;
import dev.joist.job.Input;
import dev.joist.job.Side;
import dev.joist.kernel.stats.JoinStats;
import dev.joist.logical.Expectations;
import dev.joist.logical.JoinNode;
import dev.joist.report.DiffReport;
import dev.joist.report.InputReport;
import dev.joist.report.JoinReport;
import dev.joist.report.KeySpread;
import dev.joist.report.SideReport;
import dev.joist.words.Phrases;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The checks that a join can ask for. */
final class Checks {
  private static final int KEYS = 5;

  private Checks() {}

  /**
   * A sentence for each check that fails.
   *
   * @param inputs the report of each input of the job
   */
  static List<String> failures(JoinNode node, JoinReport join, List<InputReport> inputs) {
    Expectations expected = node.expectations();
    List<String> failures = new ArrayList<>();
    for (Side which : Side.values()) {
      SideReport side = join.side(which);
      if (side.multiple() > 0 && !JoinKinds.mayMatchSeveral(expected.expect(), which)) {
        failures.add(
            "--expect failed: %s of %s matched more than one row of %s%s."
                .formatted(
                    Phrases.count(side.multiple(), "row"),
                    side.name(),
                    join.side(which.other()).name(),
                    Phrases.suchAs(side.multipleExamples(), KEYS)));
      }
    }
    for (Side which : Side.values()) {
      SideReport side = join.side(which);
      failures.addAll(ofMatches(node, join, which, inputs));
      KeySpread keys = side.keys();
      if (expected.unique().contains(which) && keys != null && keys.duplicate() > 0) {
        failures.add(
            "--unique failed: %s has %s on more than one row%s."
                .formatted(
                    side.name(),
                    Phrases.count(keys.duplicate(), "key"),
                    Phrases.suchAs(
                        keys.top().stream()
                            .filter(key -> key.rows() > 1)
                            .map(KeySpread.Frequency::key)
                            .toList(),
                        KEYS)));
      }
    }
    return failures;
  }

  /** Applies {@code --max-output-rows}, given how many of the join's rows a filter left out. */
  static Optional<String> ofRowLimit(JoinNode node, JoinReport join, long filtered) {
    long rows = join.outputRows() - filtered;
    long limit = node.expectations().maxOutputRows();
    return rows <= limit
        ? Optional.empty()
        : Optional.of(
            "The join with %s would give %s, more than --max-output-rows %d.%s"
                .formatted(
                    join.right().name(),
                    Phrases.count(rows, "row"),
                    limit,
                    node.reduction().isPresent() ? "" : " joist check shows which keys repeat."));
  }

  /** Returns those of {@link #failures} that are of {@code --require-match}, on one side. */
  static List<String> ofMatches(
      JoinNode node, JoinReport join, Side which, List<InputReport> inputs) {
    List<String> failures = new ArrayList<>();
    Expectations expected = node.expectations();
    long rejected =
        node.side(which).from().scans().stream()
            .mapToLong(scan -> inputs.get(scan.number()).rejected())
            .sum();
    if (expected.requireMatch().contains(which)) {
      requireMatch(join.side(which), rejected, failures);
    }
    BigDecimal percent = expected.requiredPercents().get(which);
    if (percent != null) {
      requireShare(join.side(which), rejected, percent, failures);
    }
    return failures;
  }

  static Optional<String> ofInput(Input input, InputReport read) {
    return read.rows() >= input.minRows()
        ? Optional.empty()
        : Optional.of(
            "--min-rows failed: %s has %s, fewer than %s."
                .formatted(
                    input.name(),
                    Phrases.count(read.rows(), "row"),
                    Phrases.number(input.minRows())));
  }

  static Optional<String> ofTies(JoinReport join, JoinStats stats) {
    return stats.ties() == 0
        ? Optional.empty()
        : Optional.of(
            "--prefer failed: for %s of %s the best two matches in %s tie%s. Add a term to --prefer, or let file order decide with --first-match."
                .formatted(
                    Phrases.count(stats.ties(), "row"),
                    join.left().name(),
                    join.right().name(),
                    Phrases.suchAs(stats.tieExamples(), KEYS)));
  }

  static List<String> ofChangedKeys(JoinReport join, JoinStats stats, boolean prefers) {
    List<String> failures = new ArrayList<>();
    if (stats.ties() > 0) {
      String keys = Phrases.suchAs(stats.tieExamples(), KEYS);
      failures.add(
          prefers
              ? "--prefer failed: the best two changes of some keys tie%s. Add a term to --prefer, or let file order decide with --first-match."
                  .formatted(keys)
              : "Some keys have more than one change%s. Choose one with --prefer, as in --prefer 'updated desc'."
                  .formatted(keys));
    }
    if (join.right().multiple() > 0) {
      failures.add(
          "Some keys that are changed are on more than one row of the base%s. Add a column to --on."
              .formatted(Phrases.suchAs(join.right().multipleExamples(), KEYS)));
    }
    return failures;
  }

  static List<String> ofDiffKeys(JoinReport join) {
    return Stream.of(join.left(), join.right())
        .filter(side -> !join.paired() && side.surplus() > 0)
        .map(
            side ->
                "A diff needs unique keys, but in %s an earlier key is repeated on %s%s. Add a column to --on, or use --pair to compare a key's rows in their order."
                    .formatted(
                        side.name(),
                        Phrases.count(side.surplus(), "row"),
                        Phrases.suchAs(side.surplusExamples(), KEYS)))
        .toList();
  }

  static Optional<String> ofDifferences(DiffReport diff) {
    int columns = diff.columnsAdded().size() + diff.columnsRemoved().size();
    return diff.isSame()
        ? Optional.empty()
        : Optional.of(
            "--require-same failed: %s added, %s removed and %s changed%s."
                .formatted(
                    Phrases.count(diff.added(), "row"),
                    Phrases.number(diff.removed()),
                    Phrases.number(diff.changed()),
                    columns == 0
                        ? ""
                        : ", and " + Phrases.count(columns, "column") + " on one side only"));
  }

  /** A row that was set aside counts as one with no match. */
  private static void requireShare(
      SideReport side, long rejected, BigDecimal percent, List<String> failures) {
    long rows = side.rows() + rejected;
    if (rows == 0) {
      failures.add("--require-match failed: " + side.name() + " has no rows.");
    } else if (BigDecimal.valueOf(side.matched())
            .movePointRight(2)
            .compareTo(percent.multiply(BigDecimal.valueOf(rows)))
        < 0) {
      failures.add(
          "--require-match failed: %s of %s of %s matched (%s), fewer than %s%%. %s"
              .formatted(
                  Phrases.number(side.matched()),
                  Phrases.count(rows, "row"),
                  side.name(),
                  Phrases.percent(side.matched(), rows),
                  percent.toPlainString(),
                  side.unmatched() == 0
                      ? "The others were set aside as rejects."
                      : "Unmatched are "
                          + Phrases.list(side.unmatchedExamples(), KEYS)
                          + (side.unmatched() > side.unmatchedExamples().size()
                              ? " and more."
                              : ".")));
    }
  }

  private static void requireMatch(SideReport side, long rejected, List<String> failures) {
    if (side.unmatched() > 0) {
      failures.add(
          "--require-match failed: %s of %s had no match%s."
              .formatted(
                  Phrases.count(side.unmatched(), "row"),
                  side.name(),
                  Phrases.suchAs(side.unmatchedExamples(), KEYS)));
    }

    if (rejected > 0) {
      failures.add(
          "--require-match failed: %s had %s, set aside as rejects."
              .formatted(side.name(), Phrases.count(rejected, "bad row")));
    }
  }
}
