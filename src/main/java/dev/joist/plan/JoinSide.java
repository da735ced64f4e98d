package dev.joist.plan;

import dev.joist.logical.ResultColumn;

import dev.joist.kernel.type.ColumnType;
import dev.joist.logical.TableColumn;
import dev.joist.logical.TableColumn;
import java.util.List;

/**
 * One side of a join.
 *
 * @param columns all that it offers, keys too
 * @param keys the indexes of its key columns
 * @param keyNames their names
 * @param compared the indexes of the columns that a join on order compares
 */
public record JoinSide(
    List<TableColumn> columns, List<Integer> keys, List<String> keyNames, List<Integer> compared) {
  public TableColumn column(int index) {
    return columns.stream().filter(column -> column.index() == index).findFirst().orElseThrow();
  }

  public ColumnType type(int index) {
    return column(index).type();
  }

  public ColumnType keyType(int part) {
    return type(keys.get(part));
  }
}
