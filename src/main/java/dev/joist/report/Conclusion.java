package dev.joist.report;

import dev.joist.words.Phrases;
import java.math.BigDecimal;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** What a reconciliation or a diff comes to, as the page and the workbook both say it. */
final class Conclusion {
  private Conclusion() {}

  static long unmatched(JoinReport join) {
    return join.left().unmatched() + join.right().unmatched();
  }

  static long rejected(Report report) {
    return report.inputs().values().stream().mapToLong(InputReport::rejected).sum();
  }

  /**
   * Returns the left's total less the right's, for each pair of columns whose totals differ, by the
   * left's name.
   */
  static Map<String, BigDecimal> differences(JoinReport join) {
    Map<String, BigDecimal> differences = new TreeMap<>();
    join.counterparts()
        .forEach(
            (left, right) ->
                differences.put(
                    left,
                    Part.ALL
                        .total(join.left(), left)
                        .subtract(Part.ALL.total(join.right(), right))));
    differences.values().removeIf(difference -> difference.signum() == 0);
    return differences;
  }

  static String of(JoinReport join, UnaryOperator<String> label) {
    String rows =
        unmatched(join) == 0
            ? "Every row has a match."
            : "%s of %s and %s of %s found no match."
                .formatted(
                    Phrases.count(join.left().unmatched(), "row"),
                    label.apply(join.left().name()),
                    Phrases.count(join.right().unmatched(), "row"),
                    label.apply(join.right().name()));
    StringBuilder totals = new StringBuilder();
    differences(join)
        .forEach(
            (column, difference) ->
                totals.append(
                    " The totals of " + column + " differ by " + Phrases.number(difference) + "."));
    return rows
        + (totals.isEmpty() && !join.counterparts().isEmpty() ? " The totals agree." : totals);
  }

  static String of(DiffReport diff) {
    return diff.added() + diff.removed() + diff.changed() == 0
        ? (diff.isSame() ? "No differences" : "Only the columns differ")
        : "%s added, %s removed, %s changed"
            .formatted(
                Phrases.count(diff.added(), "row"),
                Phrases.number(diff.removed()),
                Phrases.number(diff.changed()));
  }
}
