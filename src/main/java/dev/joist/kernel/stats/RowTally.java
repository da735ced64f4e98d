package dev.joist.kernel.stats;

import dev.joist.kernel.row.Row;
import dev.joist.report.Tally;
import dev.joist.report.Totals;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Some rows of one side: how many they are, and their totals in the columns that are added up. */
public final class RowTally implements Serializable {
  private static final long serialVersionUID = 1L;

  private final ArrayList<Total> totals = new ArrayList<>();
  private long rows;

  /** Adds a row, whose amounts are in these cells. */
  public void add(Row row, List<Integer> summedCells) {
    rows++;
    for (int column = 0; column < summedCells.size(); column++) {
      total(column).add(row.bytes(), row.cell(summedCells.get(column)));
    }
  }

  void add(RowTally other) {
    rows += other.rows;
    for (int column = 0; column < other.totals.size(); column++) {
      total(column).add(other.totals.get(column));
    }
  }

  private Total total(int column) {
    while (totals.size() <= column) {
      totals.add(new Total());
    }
    return totals.get(column);
  }

  /** Returns it with each total at the scale of its whole column's. */
  Tally report(Map<String, Totals> whole) {
    Map<String, BigDecimal> sums = new LinkedHashMap<>();
    whole.forEach(
        (name, all) ->
            sums.put(name, total(sums.size()).value().setScale(all.unmatched().scale())));
    return new Tally(rows, sums);
  }
}
