package dev.joist.logical;

import dev.joist.job.InvalidJobException;
import dev.joist.job.Side;
import dev.joist.kernel.join.OutputKind;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * The rows of one join that a report lists, beside those that the job writes.
 *
 * @param join its number
 * @param filedAs which report's they are
 * @param columns those of each list: {@link Port.Rows#RESULT} for the rows that matched or changed,
 *     if they are listed, and each side's unmatched rows
 */
public record ReportLists(
    int join, OutputKind filedAs, Map<Port.Rows, List<ResultColumn>> columns) {
  /** Returns a workbook's, which has every column, given those of a pair. */
  static ReportLists ofWorkbook(JoinNode join, List<ResultColumn> sideBySide) {
    List<ResultColumn> matched =
        join.emit()
            .match(
                both -> sideBySide,
                totals ->
                    totals.columns().stream()
                        .filter(column -> column.filler() != ResultColumn.Filler.INDICATOR)
                        .toList(),
                diff -> diff.compared().result(Side.LEFT, false),
                patch -> {
                  throw new InvalidJobException(
                      "A report as a workbook is for a join or a diff. To list what was applied, use --changes FILE.xlsx.");
                });
    return new ReportLists(
        join.number(),
        OutputKind.OF_WORKBOOK,
        Map.of(
            Port.Rows.RESULT,
            matched,
            Port.Rows.LEFT_ONLY,
            join.port(Port.Rows.LEFT_ONLY).shown(),
            Port.Rows.RIGHT_ONLY,
            join.port(Port.Rows.RIGHT_ONLY).shown()));
  }

  /**
   * Returns a page's, if the join is a reconciliation. A page is passed around, so it shows only
   * the columns that the job names.
   */
  static Optional<ReportLists> ofPage(JoinNode join, Passes passes) {
    if (!(join.emit() instanceof Emit.SideBySide) || !join.reconciles()) {
      return Optional.empty();
    }
    return Optional.of(
        new ReportLists(
            join.number(),
            OutputKind.OF_PAGE,
            Map.of(
                Port.Rows.LEFT_ONLY,
                named(join, passes, Side.LEFT),
                Port.Rows.RIGHT_ONLY,
                named(join, passes, Side.RIGHT))));
  }

  private static List<ResultColumn> named(JoinNode join, Passes passes, Side side) {
    JoinSide own = join.side(side);
    Set<Integer> named = new TreeSet<>(own.find(passes.matchedNames(side)));
    join.sums().cells(side).forEach(cell -> named.addAll(cell.columns()));
    return own.columns().stream()
        .filter(column -> named.contains(column.index()))
        .map(column -> ResultColumn.of(side, column))
        .toList();
  }
}
