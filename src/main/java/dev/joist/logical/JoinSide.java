package dev.joist.logical;

import dev.joist.kernel.type.ColumnType;
import dev.joist.table.ColumnNames;
import java.util.List;

/**
 * One side of a join, with its key.
 *
 * @param from where its rows come from
 * @param columns all that it offers, keys too
 * @param keys the indexes of its key columns
 * @param keyNames their names
 */
public record JoinSide(
    Node from, List<TableColumn> columns, List<Integer> keys, List<String> keyNames) {
  /** Finds the key columns of these names. */
  static JoinSide of(Node from, List<String> keyNames) {
    List<Integer> keys = find(from, keyNames);
    return new JoinSide(
        from, from.columns(), keys, keys.stream().map(from.schema().names()::get).toList());
  }

  /** Returns the indexes of the columns that a user means by these names. */
  List<Integer> find(List<String> names) {
    return find(from, names);
  }

  private static List<Integer> find(Node from, List<String> names) {
    List<String> all = from.schema().names();
    return names.stream().map(name -> ColumnNames.find(all, name, from.describe())).toList();
  }

  /** Returns the names that the columns really have which a user means by these. */
  public List<String> namesOf(List<String> given) {
    return find(given).stream().map(from.schema().names()::get).toList();
  }

  TableColumn column(int index) {
    return columns.stream().filter(column -> column.index() == index).findFirst().orElseThrow();
  }

  ColumnType type(int index) {
    return column(index).type();
  }

  /** Returns the inputs that a column's values may come from. */
  List<ScanNode> scansOf(TableColumn column) {
    return from.scans().stream()
        .filter(
            scan ->
                from.origins(column.index()).anyMatch(origin -> origin.input() == scan.number()))
        .toList();
  }

  /** Returns the key columns in which each match of a pattern is a key. */
  List<TableColumn> listedKeys() {
    return keys.stream().map(this::column).filter(column -> column.extractAll() != null).toList();
  }
}
