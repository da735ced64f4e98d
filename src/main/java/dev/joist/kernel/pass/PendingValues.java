package dev.joist.kernel.pass;

import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.row.BinaryCellEncoder;
import dev.joist.kernel.type.ColumnType;
import dev.joist.kernel.type.ValueForm;
import java.io.Serializable;
import java.util.List;

/**
 * The values that later passes match on, which a row carries as they were read. They are cleaned,
 * parsed and checked only if the row reaches their pass.
 *
 * @param cell has them, and then the addresses that name a row whose value proves bad
 * @param addresses how many of its columns are those
 * @param maxFaults how many bad rows are worth keeping
 */
public record PendingValues(RowLayout.Cell cell, int addresses, int maxFaults)
    implements Serializable {
  /** Returns the values of some columns, of which the last so many are addresses. */
  public static PendingValues of(
      List<Integer> columns, List<ColumnType> types, int addresses, int maxFaults) {
    return new PendingValues(
        new RowLayout.Cell(
            columns,
            types.stream().map(type -> ValueForm.of(ValueForm.Style.TYPED, type)).toList(),
            new BinaryCellEncoder()),
        addresses,
        maxFaults);
  }
}
