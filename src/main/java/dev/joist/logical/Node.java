package dev.joist.logical;

import dev.joist.kernel.stats.RowAddress;
import dev.joist.table.TableSchema;
import java.util.List;
import java.util.stream.Stream;

/** Rows that a join can read: those of an input, or those that an earlier join hands on. */
public sealed interface Node permits ScanNode, Port {
  /** Returns what reports call it. */
  String name();

  /** Returns what an error about its columns calls it. */
  String describe();

  /** Returns the columns that it hands on. */
  List<TableColumn> columns();

  /** Returns all the columns that an option may name, by their indexes, handed on or not. */
  TableSchema schema();

  /** Returns the inputs that its rows come from, in order. */
  List<ScanNode> scans();

  /** Returns the columns of inputs whose values one of its columns holds. */
  Stream<InputColumn> origins(int column);

  /**
   * Returns the indexes of the columns that hold the {@link RowAddress} of each input's row. They
   * follow those of its {@link #schema}, and rows carry them only where an expression may have to
   * name a bad value.
   */
  List<Integer> addresses();

  /** A column of the input of this number. */
  record InputColumn(int input, int column) {}
}
