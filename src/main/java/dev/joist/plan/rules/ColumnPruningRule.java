package dev.joist.plan.rules;

import dev.joist.kernel.key.RowLayout;
import dev.joist.logical.ScanNode;
import dev.joist.physical.Decision;

/**
 * Reports whether a scan's projection leaves columns out. Encoding the joins has already decided
 * which.
 */
public final class ColumnPruningRule {
  private ColumnPruningRule() {}

  public static Decision describe(ScanNode scan, RowLayout layout) {
    int used = scan.ownAmong(layout.columnsUsed()).size();
    int all = scan.schema().width();
    return used < all
        ? new Decision(
            "Pruning of columns",
            "applied",
            "rows carry only " + used + " of its " + all + " columns")
        : new Decision("Pruning of columns", "not applied", "the job uses every column");
  }
}
