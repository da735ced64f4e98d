package dev.joist.report;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The places in which a row of a join can end, and all of them together. */
enum Part {
  MATCHED,
  UNBALANCED,
  AMBIGUOUS,
  OPEN,
  ALL;

  /** Returns those that a join can have. */
  static List<Part> of(JoinReport join) {
    return join.formsGroups() ? List.of(values()) : List.of(MATCHED, OPEN, ALL);
  }

  String label(boolean isDiff) {
    return switch (this) {
      case MATCHED -> isDiff ? "In both" : "Matched";
      case UNBALANCED -> "Unbalanced";
      case AMBIGUOUS -> "To review";
      case OPEN -> isDiff ? "Removed or added" : "Open";
      case ALL -> "Total";
    };
  }

  Tally of(SideReport side) {
    return switch (this) {
      case MATCHED -> new Tally(side.matched(), sums(side, Totals::matched));
      case UNBALANCED -> side.unbalanced();
      case AMBIGUOUS -> side.ambiguous();
      case OPEN -> side.open();
      case ALL -> new Tally(side.rows(), sums(side, Totals::all));
    };
  }

  BigDecimal total(SideReport side, String column) {
    return requireNonNull(of(side).sums().get(column));
  }

  private static Map<String, BigDecimal> sums(SideReport side, Function<Totals, BigDecimal> part) {
    return side.sums().entrySet().stream()
        .collect(Collectors.toMap(Map.Entry::getKey, column -> part.apply(column.getValue())));
  }
}
