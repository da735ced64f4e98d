package dev.joist.kernel.pass;

import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.row.BinaryCellEncoder;
import dev.joist.kernel.type.ColumnType;
import dev.joist.kernel.type.ValueForm;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The values that later passes match on, which a row carries as they were read. They are cleaned,
 * parsed and checked only if the row reaches their pass.
 *
 * @param cell has those that no text holds, and then any addresses that name a row whose value
 *     proves bad. It may have no column.
 * @param addresses how many of its columns are those
 * @param text the cell of an output that holds the others, if any does
 * @param maxFaults how many bad rows are worth keeping
 */
public record PendingValues(RowLayout.Cell cell, int addresses, @Nullable Text text, int maxFaults)
    implements Serializable {
  /**
   * A cell that a {@link ReversibleCellEncoder} made.
   *
   * @param columns those that are taken from it, all of which are text with no nulls
   * @param origin that of their values
   */
  public record Text(RowLayout.Cell cell, List<Integer> columns, int origin)
      implements Serializable {}

  /** Returns the cell that carries the values of some columns. */
  public static RowLayout.Cell cellOf(List<Integer> columns, List<ColumnType> types) {
    return new RowLayout.Cell(
        columns,
        types.stream().map(type -> ValueForm.of(ValueForm.Style.TYPED, type)).toList(),
        new BinaryCellEncoder());
  }
}
