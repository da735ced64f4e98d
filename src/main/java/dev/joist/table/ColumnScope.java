package dev.joist.table;

import dev.joist.expr.syntax.Expr;
import dev.joist.expr.syntax.Formula;
import dev.joist.words.Phrases;
import java.util.List;

/** Finds the columns that an expression names. An error points at the name. */
public final class ColumnScope {
  private ColumnScope() {}

  /**
   * Returns the place of the one column that a name means.
   *
   * @param owner what has the columns
   */
  public static int find(Formula formula, Expr.Name name, List<String> names, String owner) {
    List<Integer> found = ColumnNames.candidates(names, name.text());
    if (found.size() == 1) {
      return found.get(0);
    }
    throw formula.error(
        name.at(),
        found.isEmpty()
            ? unknown(formula, name, names, owner)
            : owner
                + " has more than one column that "
                + Phrases.quoted(name.text())
                + " could mean. Give the exact name");
  }

  public static String unknown(Formula formula, Expr.Name name, List<String> names, String owner) {
    return ColumnNames.unknown(names, name.text(), owner)
        + (formula.text().startsWith("\"", name.at())
            ? " If it is meant as text, put it in 'single quotes'."
            : "");
  }

  /**
   * Returns the place that a computed column takes: that of the column with its name, or else the
   * next after all.
   */
  public static int placeOf(Formula column, List<String> names, String owner) {
    return ColumnNames.candidates(names, column.name()).isEmpty()
        ? names.size()
        : find(column, new Expr.Name(List.of(column.name()), 0), names, owner);
  }
}
