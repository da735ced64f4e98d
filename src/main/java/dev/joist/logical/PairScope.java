package dev.joist.logical;

import dev.joist.compute.OperandCell;
import dev.joist.compute.PairProgram;
import dev.joist.expr.eval.Program;
import dev.joist.expr.eval.ProgramBuilder;
import dev.joist.expr.syntax.Expr;
import dev.joist.expr.syntax.Formula;
import dev.joist.job.InvalidJobException;
import dev.joist.job.Side;
import dev.joist.job.Step;
import dev.joist.kernel.type.ColumnType;
import dev.joist.table.ColumnNames;
import dev.joist.table.ColumnScope;
import dev.joist.words.Phrases;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Binds expressions on the two rows of a pair. A name may begin with left, right or the name of an
 * input.
 */
final class PairScope {
  private final JoinSides sides;
  private final List<Side> searched;
  private final ProgramBuilder builder;
  private final int maxFaults;

  private record Found(Side side, int index) {}

  /** A scope in which a name is a column of one of some sides. */
  PairScope(JoinSides sides, List<Side> searched, JobFormulas formulas, Step step) {
    this.searched = searched;
    this.sides = sides;
    builder = formulas.newProgram(step);
    maxFaults = formulas.maxFaults();
  }

  /** Adds a condition, and returns its number. */
  int addCondition(Formula condition) {
    return builder.addCondition(resolved(condition));
  }

  /** Adds a column, and returns its number. */
  int addColumn(Formula column) {
    return builder.addColumn(resolved(column));
  }

  ColumnType typeOf(int column) {
    return builder.typeOf(column);
  }

  private Formula resolved(Formula formula) {
    return formula.withTree(
        formula
            .tree()
            .resolve(
                name -> {
                  Found found = find(formula, name);
                  // The columns of both sides are numbered in turn.
                  return builder.read(
                      scope(found.side())
                          .operand(found.index(), 2 * found.index() + found.side().ordinal()),
                      name.at());
                }));
  }

  /** Returns the side of an operand's column. */
  static Side side(int column) {
    return Side.values()[column % 2];
  }

  /** Returns the number of an operand's column in its side. */
  static int index(int column) {
    return column / 2;
  }

  private ExpressionScope scope(Side side) {
    return new ExpressionScope(sides.side(side).from());
  }

  private static boolean namesSide(Expr.Name name, Side side) {
    return name.parts().size() > 1 && name.parts().get(0).equalsIgnoreCase(side.name());
  }

  private Found find(Formula formula, Expr.Name name) {
    List<Found> found = new ArrayList<>();
    for (Side side : searched) {
      List<Integer> indexes =
          namesSide(name, side)
              ? scope(side).find(name.unqualified())
              : namesSide(name, side.other()) ? List.of() : scope(side).findQualified(name);
      (indexes.isEmpty() ? scope(side).find(name.text()) : indexes)
          .forEach(index -> found.add(new Found(side, index)));
    }
    if (found.size() == 1) {
      return found.get(0);
    }
    if (found.isEmpty()) {
      throw unknown(formula, name);
    }
    String spelled =
        formula.text().startsWith("\"", name.at()) ? Phrases.quoted(name.text()) : name.text();
    throw formula.error(
        name.at(),
        found.get(0).side() == found.get(found.size() - 1).side()
            ? "more than one column could be meant. Give the exact name"
            : "both sides have this column. Write left." + spelled + " or right." + spelled);
  }

  private InvalidJobException unknown(Formula formula, Expr.Name name) {
    for (Side side : searched) {
      Node from = sides.side(side).from();
      if (namesSide(name, side)) {
        return formula.error(
            name.at(),
            ColumnNames.unknown(from.schema().names(), name.unqualified(), from.describe()));
      }
    }
    List<String> names =
        searched.stream()
            .flatMap(side -> sides.side(side).from().schema().names().stream())
            .distinct()
            .toList();
    return formula.error(
        name.at(),
        ColumnScope.unknown(
            formula,
            name,
            names,
            searched.size() == 1 ? sides.right().from().describe() : "a pair"));
  }

  PairProgram build() {
    Program program = builder.build();
    return new PairProgram(program, cell(program, Side.LEFT), cell(program, Side.RIGHT), maxFaults);
  }

  private OperandCell cell(Program program, Side side) {
    List<Integer> own =
        IntStream.range(0, program.operands().size())
            .filter(number -> side(program.operands().get(number).column()) == side)
            .boxed()
            .toList();
    return OperandCell.of(
        program,
        own,
        own.stream().map(number -> index(program.operands().get(number).column())).toList(),
        sides.side(side).from().addresses());
  }
}
