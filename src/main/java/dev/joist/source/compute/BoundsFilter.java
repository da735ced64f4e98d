package dev.joist.source.compute;

import dev.joist.expr.eval.Evaluator;
import dev.joist.expr.eval.Program;
import dev.joist.expr.eval.ProgramBuilder;
import dev.joist.expr.syntax.Expr;
import dev.joist.expr.syntax.Expr.Call;
import dev.joist.expr.syntax.Formula;
import dev.joist.expr.value.Type;
import dev.joist.job.InvalidJobException;
import dev.joist.kernel.type.ColumnType;
import dev.joist.source.spi.Source;
import dev.joist.table.Computation;
import dev.joist.table.FileColumns;
import dev.joist.table.RowGroup;
import dev.joist.table.audit.Omission;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Rules out row groups by the least and the greatest values of their columns. Each filter is
 * rewritten into a test of those, which the usual evaluator runs. So a bound is compared just as a
 * row's value would be. For one thread.
 */
final class BoundsFilter implements Source.RowGroupFilter {
  private static final Expr ANY = new Expr.Literal(Expr.Literal.Kind.BOOLEAN, "true", 0);

  private final Program rows;
  private final InputFormulas formulas;
  private final ProgramBuilder builder;
  private final List<Omission> reasons = new ArrayList<>();
  private final Program bounds;
  private final Evaluator evaluator;

  BoundsFilter(Computation computation, InputFormulas formulas) {
    rows = computation.program();
    this.formulas = formulas;
    builder = formulas.newProgram();
    for (Formula filter : rows.conditions()) {
      try {
        builder.addCondition(filter.withTree(Call.of("not", 0, mayHold(filter.tree()))));
        reasons.add(InputFormulas.reason(filter));
      } catch (InvalidJobException textIsNoValueOfTheType) {
        // A --where compares text, so it may name one that the column's type cannot have. Its rows
        // decide.
      }
    }
    bounds = builder.build();
    evaluator = new Evaluator(bounds);
  }

  /**
   * Returns a condition on the bounds that is false only if no value between them satisfies a given
   * one.
   */
  private Expr mayHold(Expr condition) {
    if (!(condition instanceof Call call)) {
      return ANY;
    }
    List<Expr> parts = call.arguments();
    return switch (call.function()) {
      case "and", "or" -> new Call(call.function(), parts.stream().map(this::mayHold).toList(), 0);
      case "between" ->
          Call.of(
              "and",
              0,
              ordered(">=", parts.get(0), parts.get(1)),
              ordered("<=", parts.get(0), parts.get(2)));
      case "<", "<=", ">", ">=" -> ordered(call.function(), parts.get(0), parts.get(1));
      case "=" ->
          isConstant(parts.get(0))
              ? equal(parts.get(1), parts.get(0))
              : equal(parts.get(0), parts.get(1));
      case "in" ->
          new Call(
              "or",
              Stream.concat(Stream.of(parts.get(1)), parts.stream().skip(1))
                  .map(item -> equal(parts.get(0), item))
                  .toList(),
              0);
      default -> ANY;
    };
  }

  private static boolean isConstant(Expr value) {
    return value
        .nodes()
        .noneMatch(node -> node instanceof Expr.Operand || node instanceof Expr.Computed);
  }

  /** Text is ordered by the value that it spells, but its bounds are by its bytes. */
  private Expr ordered(String operator, Expr one, Expr other) {
    boolean wantsLess = operator.startsWith("<");
    if (one instanceof Expr.Operand column && isOrdered(column) && isConstant(other)) {
      return Call.of(operator, 0, bound(column, !wantsLess), other);
    }
    return other instanceof Expr.Operand column && isOrdered(column) && isConstant(one)
        ? Call.of(operator, 0, one, bound(column, wantsLess))
        : ANY;
  }

  private Expr equal(Expr given, Expr value) {
    boolean isText =
        value instanceof Expr.Literal literal
            && literal.kind() == Expr.Literal.Kind.TEXT
            && !literal.text().isEmpty();
    Expr compared =
        isText && given instanceof Call call && call.function().equals(Call.AS_WRITTEN)
            ? call.arguments().get(0)
            : given;
    return compared instanceof Expr.Operand column
            && (isOrdered(column)
                ? isConstant(value)
                : isText && typeOf(column) == ColumnType.Simple.TEXT)
        ? Call.of(Call.WITHIN, 0, bound(column, false), value, bound(column, true))
        : ANY;
  }

  private ColumnType typeOf(Expr.Operand column) {
    return rows.operands().get(column.number()).type();
  }

  /**
   * The bounds of floats leave out NaN. Clocks that change make a later reading an earlier instant.
   */
  private boolean isOrdered(Expr.Operand column) {
    Type type = Type.ofColumn(typeOf(column));
    ZoneId zone = formulas.zone();
    return type.isExact()
        || (type.isTime()
            && !(type.is(Type.Kind.TIMESTAMP) && zone != null && !zone.getRules().isFixedOffset()));
  }

  /** Column {@code n} has its bounds as the operands {@code 2n} and {@code 2n + 1}. */
  private Expr bound(Expr.Operand column, boolean greatest) {
    Program.Operand operand = rows.operands().get(column.number());
    return builder.read(
        new Program.Operand(
            2 * operand.column() + (greatest ? 1 : 0), operand.name(), operand.type(), false),
        0);
  }

  @Override
  public Optional<Omission> rejects(RowGroup group, FileColumns file) {
    for (int number = 0; number < bounds.operands().size(); number++) {
      Program.Operand operand = bounds.operands().get(number);
      RowGroup.Bounds known = group.bounds().get(file.places().get(operand.column() / 2));
      byte[] value =
          known == null || !known.type().equals(operand.type())
              ? null
              : operand.column() % 2 == 0 ? known.least() : known.greatest();
      evaluator.operand(number).readFrom(formulas.oneValue(operand.type(), value));
    }
    evaluator.begin();
    return IntStream.range(0, reasons.size())
        .filter(condition -> evaluator.passing(condition, 1) != 0)
        .mapToObj(reasons::get)
        .findFirst();
  }
}
