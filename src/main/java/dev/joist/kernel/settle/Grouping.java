package dev.joist.kernel.settle;

import dev.joist.job.Side;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.Needs;
import dev.joist.kernel.key.RowLayout;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.Set;

/**
 * The amounts by which rows match in groups.
 *
 * @param leftAmount the cell that an {@link AmountEncoder} makes of the left's
 * @param rightAmount that of the right's
 * @param tolerance how far apart a group's two totals may be
 */
public record Grouping(RowLayout.Cell leftAmount, RowLayout.Cell rightAmount, BigDecimal tolerance)
    implements Serializable {
  public RowLayout.Cell amount(Side side) {
    return side == Side.LEFT ? leftAmount : rightAmount;
  }

  /** Returns the number of the cell that has a side's amount. */
  int amountCell(JoinCondition condition, Side side) {
    return condition.layout(side).numberOf(amount(side));
  }

  static Needs needs(int bytesPerRow) {
    return new Needs(
        Set.of(),
        /* holdsBothSides= */ true,
        /* keysDecide= */ false,
        /* mayFilter= */ false,
        /* pairsInOrder= */ false,
        /* cutsByValue= */ false,
        bytesPerRow);
  }
}
