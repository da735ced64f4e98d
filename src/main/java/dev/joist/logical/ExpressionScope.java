package dev.joist.logical;

import dev.joist.expr.eval.Program;
import dev.joist.expr.syntax.Expr;
import dev.joist.table.ColumnNames;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds the columns of a node that an expression names: bare, or after the name of their input and
 * a dot.
 */
record ExpressionScope(Node node) {
  /** Returns the indexes of the columns that a name could mean. */
  List<Integer> find(String name) {
    // --keep may have given an input's column another name.
    List<TableColumn> offered = node.columns();
    List<Integer> found =
        ColumnNames.candidates(offered.stream().map(TableColumn::name).toList(), name);
    return found.isEmpty()
        ? ColumnNames.candidates(node.schema().names(), name)
        : found.stream().map(place -> offered.get(place).index()).toList();
  }

  /**
   * Returns the indexes of the columns that a name could mean if its first part is that of an
   * input.
   */
  List<Integer> findQualified(Expr.Name name) {
    List<Integer> found = new ArrayList<>();
    for (ScanNode scan : node.scans()) {
      if (name.parts().size() > 1 && scan.name().equalsIgnoreCase(name.parts().get(0))) {
        List<Integer> own = new ExpressionScope(scan).find(name.unqualified());
        found.addAll(
            node instanceof ScanNode
                ? own
                : node.columns().stream()
                    .filter(
                        column ->
                            column.input() == scan.number()
                                && node.origins(column.index())
                                    .anyMatch(origin -> own.contains(origin.column())))
                    .map(TableColumn::index)
                    .toList());
      }
    }
    return found;
  }

  /** Returns one of its columns as the operand that a program knows by a number. */
  Program.Operand operand(int index, int number) {
    boolean ofOneInput =
        node instanceof ScanNode || node.columns().get(index).input() != ResultColumn.NONE;
    boolean emptyIsNull =
        node.scans().stream()
            .anyMatch(
                scan ->
                    ofOneInput
                        ? node.origins(index)
                            .anyMatch(
                                origin ->
                                    origin.input() == scan.number()
                                        && scan.source().lacksNulls(origin.column()))
                        : scan.source().lacksNulls());
    return new Program.Operand(
        number, node.schema().names().get(index), node.schema().types().get(index), emptyIsNull);
  }
}
