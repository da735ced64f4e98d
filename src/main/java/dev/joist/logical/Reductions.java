package dev.joist.logical;

import dev.joist.compute.reduce.Aggregation;
import dev.joist.compute.reduce.Preference;
import dev.joist.expr.syntax.AggregateCall;
import dev.joist.expr.syntax.DeclaredType;
import dev.joist.expr.syntax.Expr;
import dev.joist.expr.syntax.Formula;
import dev.joist.expr.syntax.SortTerm;
import dev.joist.expr.value.Type;
import dev.joist.job.OrderAs;
import dev.joist.job.Step;
import dev.joist.kernel.row.Fields;
import dev.joist.kernel.type.ColumnType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;

/** Binds {@code --prefer} and {@code --aggregate} to the two sides of a join. */
final class Reductions {
  private static final ColumnType COUNT = Type.INTEGER.toColumn();

  private final PairScope scope;
  private final Step step;

  Reductions(PairScope scope, Step step) {
    this.scope = scope;
    this.step = step;
  }

  Preference preference(List<SortTerm> terms) {
    terms.forEach(term -> scope.addColumn(sortKey(term.value())));
    return new Preference(scope.build(), terms, step.firstMatch());
  }

  /**
   * Binds some calls.
   *
   * @param origins gives the {@link Fields#origin} of a total that is of a type
   */
  Aggregation aggregation(List<AggregateCall> calls, ToIntFunction<ColumnType> origins) {
    List<Aggregation.Column> columns = new ArrayList<>();
    for (AggregateCall call : calls) {
      Formula argument = call.argument();
      int value =
          switch (call.kind()) {
            case COUNT_ROWS -> 0;
            case COUNT -> scope.addCondition(applied("not", applied("is null", argument)));
            case COUNT_DISTINCT -> scope.addColumn(applied(Expr.Call.SORT_KEY_AS_TEXT, argument));
            case SUM, AVG ->
                scope.addColumn(cast(applied("+", argument), DeclaredType.Name.DECIMAL));
            case MIN, MAX -> scope.addColumn(argument);
            case STRING_AGG -> scope.addColumn(cast(argument, DeclaredType.Name.TEXT));
          };
      boolean isExtreme =
          call.kind() == AggregateCall.Kind.MIN || call.kind() == AggregateCall.Kind.MAX;
      ColumnType type = typeOf(call, value);
      columns.add(
          new Aggregation.Column(
              call.kind(),
              argument,
              value,
              isExtreme ? scope.addColumn(sortKey(argument)) : value,
              call.separator(),
              type,
              origins.applyAsInt(type)));
    }
    return new Aggregation(scope.build(), List.copyOf(columns));
  }

  private ColumnType typeOf(AggregateCall call, int value) {
    return switch (call.kind()) {
      case COUNT_ROWS, COUNT, COUNT_DISTINCT -> COUNT;
      case MIN, MAX, STRING_AGG -> scope.typeOf(value);
      case SUM, AVG -> {
        Type added = Type.ofColumn(scope.typeOf(scope.addColumn(applied("+", call.argument()))));
        // A sum has all the digits that a typed file can hold.
        yield (added.is(Type.Kind.FLOAT)
                ? added
                : call.kind() == AggregateCall.Kind.AVG
                    ? Type.NUMBER
                    : Type.decimal(Integer.MAX_VALUE, added.scale()))
            .toColumn();
      }
    };
  }

  private Formula sortKey(Formula value) {
    return applied(
        step.orderAs() == OrderAs.TEXT ? Expr.Call.SORT_KEY_AS_TEXT : Expr.Call.SORT_KEY, value);
  }

  private static Formula applied(String function, Formula argument) {
    return argument.withTree(Expr.Call.of(function, argument.tree().at(), argument.tree()));
  }

  private static Formula cast(Formula argument, DeclaredType.Name type) {
    return argument.withTree(
        new Expr.Cast(argument.tree(), DeclaredType.of(type), false, argument.tree().at()));
  }
}
