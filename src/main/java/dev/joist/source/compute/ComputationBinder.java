package dev.joist.source.compute;

import dev.joist.expr.eval.Program;
import dev.joist.expr.eval.ProgramBuilder;
import dev.joist.expr.syntax.Expr;
import dev.joist.expr.syntax.Formula;
import dev.joist.kernel.type.ColumnType;
import dev.joist.table.ColumnNames;
import dev.joist.table.ColumnScope;
import dev.joist.table.Computation;
import dev.joist.table.TableSchema;
import dev.joist.table.audit.Omission;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Binds an input's expressions to its stored columns. Types come first, then each computed column,
 * and the filters see them all.
 */
final class ComputationBinder {
  private final TableSchema stored;
  private final boolean emptyIsNull;
  private final String owner;
  private final ProgramBuilder program;
  private final List<String> names;
  private final List<ColumnType> types;
  private final Map<Integer, Integer> results = new HashMap<>();
  private final Map<Integer, String> added = new HashMap<>();
  private final List<Omission> reasons = new ArrayList<>();

  /** A binder whose errors call the columns those of an owner. */
  ComputationBinder(InputFormulas formulas, TableSchema stored, boolean emptyIsNull, String owner) {
    this.stored = stored;
    this.emptyIsNull = emptyIsNull;
    this.owner = owner;
    program = formulas.newProgram();
    names = new ArrayList<>(stored.names());
    types = new ArrayList<>(stored.types());
  }

  /** Applies those of some types whose columns exist by now, and returns the others. */
  List<Formula> type(List<Formula> declared) {
    List<Formula> unused = new ArrayList<>();
    for (Formula type : declared) {
      if (ColumnNames.candidates(names, type.name()).isEmpty()) {
        unused.add(type);
      } else {
        compute(ColumnNames.find(names, type.name(), owner), resolved(type));
      }
    }
    return unused;
  }

  void add(Formula column) {
    Formula resolved = resolved(column);
    int place = ColumnScope.placeOf(column, names, owner);
    if (place == names.size()) {
      names.add(column.name());
      types.add(ColumnType.Simple.NULL);
    }
    added.remove(results.get(place));
    added.put(compute(place, resolved), names.get(place));
  }

  private int compute(int column, Formula resolved) {
    int number = program.addColumn(resolved);
    results.put(column, number);
    types.set(column, program.typeOf(number));
    return number;
  }

  void filter(Formula condition) {
    program.addCondition(
        InputFormulas.reason(condition) == Omission.WHERE
            ? asStored(condition)
            : resolved(condition));
    reasons.add(InputFormulas.reason(condition));
  }

  private Formula resolved(Formula formula) {
    return formula.withTree(
        formula
            .tree()
            .resolve(name -> column(ColumnScope.find(formula, name, names, owner), name.at())));
  }

  /** {@code --where} compares the text that the file has, whatever type the column is given. */
  private Formula asStored(Formula where) {
    return where.withTree(
        where
            .tree()
            .resolve(
                name -> {
                  int column = ColumnNames.find(names, name.text(), owner);
                  return column < stored.width()
                      ? operand(column, name.at())
                      : column(column, name.at());
                }));
  }

  private Expr column(int column, int at) {
    Integer result = results.get(column);
    return result == null ? operand(column, at) : new Expr.Computed(result, at);
  }

  private Expr operand(int column, int at) {
    return program.read(
        new Program.Operand(
            column, stored.names().get(column), stored.types().get(column), emptyIsNull),
        at);
  }

  TableSchema schema() {
    return new TableSchema(List.copyOf(names), List.copyOf(types), stored.named());
  }

  Computation computation() {
    return new Computation(
        program.build(), Map.copyOf(results), List.copyOf(reasons), Map.copyOf(added));
  }
}
