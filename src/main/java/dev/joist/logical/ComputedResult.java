package dev.joist.logical;

import dev.joist.compute.OperandCell;
import dev.joist.compute.ResultProgram;
import dev.joist.expr.eval.Program;
import dev.joist.expr.eval.ProgramBuilder;
import dev.joist.expr.syntax.Expr;
import dev.joist.expr.syntax.Formula;
import dev.joist.job.How;
import dev.joist.job.Side;
import dev.joist.job.Step;
import dev.joist.table.ColumnNames;
import dev.joist.table.ColumnScope;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A result with the columns of {@code --add}, and the filters of {@code --filter}.
 *
 * @param columns all that it has. The left of each is a column of the join's result, and its right
 *     a computed one.
 */
public record ComputedResult(ResultProgram program, List<ResultColumn> columns) {
  private static final String OWNER = "the result";

  static ComputedResult of(Port result, JobFormulas formulas, Step step) {
    ExpressionScope scope = new ExpressionScope(result);
    ProgramBuilder builder = formulas.newProgram(step);
    List<ResultColumn> columns =
        result.columns().stream()
            .map(column -> ResultColumn.of(Side.LEFT, column))
            .collect(Collectors.toCollection(ArrayList::new));
    for (Formula add : formulas.adds()) {
      int number = builder.addColumn(resolved(add, columns, scope, builder));
      int place = ColumnScope.placeOf(add, names(columns), OWNER);
      String name = place < columns.size() ? columns.remove(place).name() : add.name();
      columns.add(
          place,
          new ResultColumn(
              name, ResultColumn.NONE, number, ResultColumn.NONE, builder.typeOf(number)));
    }
    formulas
        .filters()
        .forEach(filter -> builder.addCondition(resolved(filter, columns, scope, builder)));
    Program program = builder.build();
    List<Integer> read = program.operands().stream().map(Program.Operand::column).toList();
    OperandCell operands =
        OperandCell.of(
            program,
            IntStream.range(0, program.operands().size()).boxed().toList(),
            read,
            addresses(result, read));
    Map<Integer, String> added =
        columns.stream()
            .filter(column -> column.right() != ResultColumn.NONE)
            .collect(Collectors.toMap(ResultColumn::right, ResultColumn::name));
    return new ComputedResult(
        new ResultProgram(program, operands, added, formulas.maxFaults()), List.copyOf(columns));
  }

  /** The right's rows need no address if none can be to blame, which keeps its table small. */
  private static List<Integer> addresses(Port result, List<Integer> read) {
    How how = result.join().emit().how();
    boolean onlyLeft =
        how != How.RIGHT
            && how != How.FULL
            && read.stream()
                .allMatch(column -> result.shown().get(column).right() == ResultColumn.NONE);
    return onlyLeft
        ? result.addresses().subList(0, result.join().side(Side.LEFT).from().addresses().size())
        : result.addresses();
  }

  private static List<String> names(List<ResultColumn> columns) {
    return columns.stream().map(ResultColumn::name).toList();
  }

  private static Formula resolved(
      Formula formula, List<ResultColumn> columns, ExpressionScope scope, ProgramBuilder builder) {
    return formula.withTree(
        formula
            .tree()
            .resolve(
                name -> {
                  List<Integer> qualified =
                      ColumnNames.candidates(names(columns), name.text()).isEmpty()
                          ? scope.findQualified(name)
                          : List.of();
                  ResultColumn column =
                      columns.get(
                          qualified.size() == 1
                              ? qualified.get(0)
                              : ColumnScope.find(formula, name, names(columns), OWNER));
                  return column.left() == ResultColumn.NONE
                      ? new Expr.Computed(column.right(), name.at())
                      : builder.read(scope.operand(column.left(), column.left()), name.at());
                }));
  }
}
