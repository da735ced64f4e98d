package dev.joist.report;

import static java.util.Objects.requireNonNull;

import dev.joist.words.Phrases;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * The totals of one summed column, or of two that are set against each other, as the text and the
 * page show them.
 */
record Balance(List<Line> lines, String remark) {
  /** One side's totals, or their difference. */
  record Line(String label, String all, String matched, String unmatched, boolean difference) {
    static Line of(String label, Totals totals, boolean difference) {
      return new Line(
          label,
          Phrases.number(totals.all()),
          Phrases.number(totals.matched()),
          Phrases.number(totals.unmatched()),
          difference);
    }
  }

  /**
   * Returns the balances of a join's summed columns.
   *
   * @param label what to call the side of this name
   */
  static List<Balance> of(JoinReport join, UnaryOperator<String> label) {
    List<Balance> all = new ArrayList<>();
    join.left()
        .sums()
        .forEach(
            (name, left) -> {
              Line own = line(join.left(), name, label);
              String counterpart = join.counterparts().get(name);
              Totals right = counterpart == null ? null : join.right().sums().get(counterpart);
              if (counterpart == null || right == null) {
                all.add(new Balance(List.of(own), ""));
                return;
              }
              Totals difference =
                  new Totals(
                      left.matched().subtract(right.matched()),
                      left.unmatched().subtract(right.unmatched()));
              all.add(
                  new Balance(
                      List.of(
                          own,
                          line(join.right(), counterpart, label),
                          Line.of("difference", difference, true)),
                      remark(join, name, difference)));
            });
    join.right().sums().keySet().stream()
        .filter(name -> !join.counterparts().containsValue(name))
        .forEach(name -> all.add(new Balance(List.of(line(join.right(), name, label)), "")));
    return all;
  }

  private static Line line(SideReport side, String column, UnaryOperator<String> label) {
    return Line.of(
        label.apply(side.name()) + ": " + Phrases.visible(column),
        requireNonNull(side.sums().get(column)),
        false);
  }

  private static String remark(JoinReport join, String column, Totals difference) {
    if (!join.usesRowsOnce()
        || (difference.all().signum() == 0 && difference.matched().signum() == 0)) {
      return "";
    }
    return "Of the difference of %s in %s, open rows explain %s, and %s is left within the pairs."
        .formatted(
            Phrases.number(difference.all()),
            Phrases.visible(column),
            Phrases.number(difference.unmatched()),
            Phrases.number(difference.matched()));
  }
}
