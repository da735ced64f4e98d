package dev.joist.logical;

import dev.joist.job.Side;
import dev.joist.kernel.type.ColumnType;
import dev.joist.table.TableSchema;
import java.util.List;
import java.util.function.Predicate;

/** A column that both inputs of a diff have. */
record SharedColumn(TableColumn before, TableColumn after) {
  TableColumn side(Side side) {
    return side == Side.LEFT ? before : after;
  }

  String name() {
    return before.name();
  }

  boolean anyIs(Predicate<ColumnType> kind) {
    return kind.test(before.type()) || kind.test(after.type());
  }

  boolean bothAre(Predicate<ColumnType> kind) {
    return kind.test(before.type()) && kind.test(after.type());
  }

  /** Returns the names of some, with a number after each that repeats. */
  static List<String> names(List<SharedColumn> columns) {
    return new TableSchema(columns.stream().map(SharedColumn::name).toList(), true).distinctNames();
  }
}
