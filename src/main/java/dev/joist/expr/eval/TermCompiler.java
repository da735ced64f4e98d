package dev.joist.expr.eval;

import dev.joist.expr.syntax.DeclaredType;
import dev.joist.expr.syntax.Expr;
import dev.joist.expr.syntax.Formula;
import dev.joist.expr.value.Type;
import dev.joist.kernel.compare.ValueKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Turns the resolved trees of one program into terms. Types are checked as the terms are made. */
final class TermCompiler {
  private final Batch batch;
  private final List<Program.Operand> operands;
  private final Map<Integer, OperandVector> sources = new HashMap<>();
  private final Map<Integer, ColumnTerm> read = new HashMap<>();
  private final List<Term> computed = new ArrayList<>();

  /** A compiler of trees that refer to these operands. The list may still grow. */
  TermCompiler(Batch batch, List<Program.Operand> operands) {
    this.batch = batch;
    this.operands = operands;
  }

  OperandVector source(int operand) {
    return sources.computeIfAbsent(operand, absent -> new OperandVector());
  }

  Term computed(int column) {
    return computed.get(column);
  }

  Term column(Formula formula) {
    Term term = compile(formula, formula.tree());
    if (term.type.is(Type.Kind.INTERVAL)) {
      throw formula.error(
          formula.tree().at(),
          "a column cannot hold an interval. Count in one unit, as in date_diff('minute', start, finish)");
    }
    computed.add(term);
    return term;
  }

  Term condition(Formula formula) {
    return Coercions.toBoolean(compile(formula, formula.tree()));
  }

  private Term compile(Formula formula, Expr node) {
    Site site = new Site(batch, formula, node.at());
    if (node instanceof Expr.Operand operand) {
      return new Reference(site, column(site, operand.number()));
    }
    if (node instanceof Expr.Computed column) {
      return new Reference(site, computed.get(column.number()));
    }
    if (node instanceof Expr.Literal literal) {
      return literal(site, literal);
    }
    if (node instanceof Expr.Cast cast) {
      return ExplicitCast.of(site, compile(formula, cast.value()), cast.type(), cast.exact());
    }
    Expr.Call call = (Expr.Call) node;
    if (call.function().equals(Expr.Call.AS_WRITTEN)
        && call.arguments().get(0) instanceof Expr.Operand operand) {
      return column(site, operand.number()).asWritten(site);
    }
    List<Term> arguments = new ArrayList<>();
    for (Expr argument : call.arguments()) {
      arguments.add(compile(formula, argument));
    }
    return Functions.call(site, call.function(), arguments);
  }

  private ColumnTerm column(Site site, int operand) {
    return read.computeIfAbsent(
        operand,
        absent ->
            new ColumnTerm(
                site, operands.get(operand), source(operand), batch.readings.hasNullValues()));
  }

  private static Term literal(Site site, Expr.Literal literal) {
    Term text = Constant.ofText(site, literal.text());
    return switch (literal.kind()) {
      case NULL -> Constant.ofNull(site, Type.NULL);
      case TEXT -> text;
      case NUMBER -> Constant.ofNumber(site, literal.text());
      case BOOLEAN -> Coercions.toBoolean(text);
      case INTERVAL -> Coercions.toInterval(text);
      case DATE -> ExplicitCast.of(site, text, DeclaredType.of(DeclaredType.Name.DATE), true);
      case TIME -> ExplicitCast.of(site, text, DeclaredType.of(DeclaredType.Name.TIME), true);
      case TIMESTAMP ->
          ExplicitCast.of(
              site,
              text,
              DeclaredType.of(
                  Coercions.toTime(text).times().kind(0) == ValueKind.INSTANT
                      ? DeclaredType.Name.INSTANT
                      : DeclaredType.Name.TIMESTAMP),
              true);
    };
  }

  /** One mention of a column. It shares the column's values, but errors point at its own place. */
  private static final class Reference extends Term {
    Reference(Site site, Term column) {
      super(site, column.type, column.values, List.of(column));
    }

    @Override
    long evaluate(long rows) {
      return arguments.get(0).evaluate(rows);
    }

    @Override
    void compute(long rows) {
      throw new IllegalStateException("Its column computes the values");
    }
  }
}
