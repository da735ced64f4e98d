package dev.joist.logical;

import dev.joist.expr.eval.Program;
import dev.joist.expr.syntax.DeclaredType;
import dev.joist.expr.syntax.Expr;
import dev.joist.expr.syntax.Formula;
import dev.joist.job.BadDataException;
import dev.joist.job.Side;
import dev.joist.kernel.stats.JoinStats;
import dev.joist.logical.match.ComparedColumns;
import dev.joist.source.compute.ComputedSource;
import dev.joist.table.audit.InputStats;
import dev.joist.words.Phrases;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/**
 * The currencies of the amounts that {@code --type} or an expression has made plain numbers of.
 * They are known for each column as a whole.
 */
public record ComputedCurrencies(IntFunction<InputStats> inputs) {
  private static final Set<String> KEEPING_CURRENCY =
      Set.of(
          "+",
          "-",
          "abs",
          "round",
          "floor",
          "ceil",
          "coalesce",
          "nullif",
          "least",
          "greatest",
          Expr.Call.SORT_KEY);

  /** One of the computations of an input. */
  record Computed(int input, int number) {}

  /** Returns those that a column's values may come from. */
  static Stream<Computed> computations(JoinSide side, int column) {
    return side.from().scans().stream()
        .flatMap(
            scan ->
                scan.source() instanceof ComputedSource source
                    ? side.from()
                        .origins(column)
                        .filter(origin -> origin.input() == scan.number())
                        .map(origin -> source.computation().results().get(origin.column()))
                        .filter(Objects::nonNull)
                        .map(number -> new Computed(scan.number(), number))
                    : Stream.empty());
  }

  Set<Integer> of(JoinSide side, int column) {
    Set<Integer> marks = new TreeSet<>();
    computations(side, column)
        .forEach(each -> marks.addAll(inputs.apply(each.input()).currencies(each.number())));
    return marks;
  }

  private Set<Integer> matched(JoinNode join, JoinStats stats, Side side, int column) {
    Set<Integer> marks = of(join.side(side), column);
    marks.addAll(
        stats
            .side(side)
            .currenciesMeetingNumbers(join.side(side).from().schema().names().get(column)));
    return marks;
  }

  /**
   * Refuses a join that may have taken such amounts in two currencies for equal or for near, or
   * added them up, or put them in order.
   */
  public void refuseMixed(JoinNode join, JoinStats stats) {
    JoinSide left = join.side(Side.LEFT);
    JoinSide right = join.side(Side.RIGHT);
    for (int part = 0; part < left.keys().size(); part++) {
      refuseMixed(join, stats, left.keys().get(part), right.keys().get(part));
    }
    for (ComparedColumns compared : join.candidates().compared()) {
      if (compared.readsAmounts()) {
        refuseMixed(
            join,
            stats,
            left.find(compared.left().names()).get(0),
            right.find(compared.right().names()).get(0));
      }
    }
    join.grouping()
        .ifPresent(
            amounts ->
                refuseMixed(
                    join,
                    stats,
                    amounts.leftAmount().columns().get(0),
                    amounts.rightAmount().columns().get(0)));
    join.reduction().ifPresent(reduction -> refuseMixed(join, reduction.pairs().program()));
    if (join.emit() instanceof Emit.Diff diff) {
      diff.compared()
          .pairs()
          .forEach(pair -> refuseMixed(join, stats, pair.before().index(), pair.after().index()));
    }
  }

  private void refuseMixed(JoinNode join, JoinStats stats, int leftColumn, int rightColumn) {
    JoinSide left = join.side(Side.LEFT);
    Optional<String> clash =
        Sums.clash(
            matched(join, stats, Side.LEFT, leftColumn),
            matched(join, stats, Side.RIGHT, rightColumn));
    if (clash.isPresent()) {
      throw new BadDataException(
          "The column %s has amounts in %s, which as plain numbers could be taken for each other. Take one currency at a time with a filter, or leave the amounts as text, which keeps their currency."
              .formatted(
                  Phrases.quoted(left.from().schema().names().get(leftColumn)), clash.get()));
    }
  }

  private void refuseMixed(JoinNode join, Program reducing) {
    for (Formula column : reducing.columns()) {
      Set<Integer> marks = new TreeSet<>();
      amounts(column.tree())
          .map(number -> reducing.operands().get(number).column())
          .forEach(
              number ->
                  marks.addAll(of(join.side(PairScope.side(number)), PairScope.index(number))));
      Optional<String> clash = Sums.clash(marks, marks);
      if (clash.isPresent()) {
        throw new BadDataException(
            "%s meets amounts in %s, which as plain numbers could be taken for each other. Take one currency at a time with a filter, or leave the amounts as text, which keeps their currency."
                .formatted(column.describe(), clash.get()));
      }
    }
  }

  /**
   * Returns the operands whose currency a value has. A product has none, since it may be a
   * conversion.
   */
  static Stream<Integer> amounts(Expr value) {
    if (value instanceof Expr.Operand operand) {
      return Stream.of(operand.number());
    }
    boolean keeps =
        value instanceof Expr.Call call
            ? KEEPING_CURRENCY.contains(call.function())
            : value instanceof Expr.Cast cast && cast.type().name() != DeclaredType.Name.TEXT;
    return keeps ? value.arguments().stream().flatMap(ComputedCurrencies::amounts) : Stream.empty();
  }
}
