package dev.joist.logical;

import dev.joist.job.Normalization;
import dev.joist.job.Side;
import dev.joist.job.Step;
import dev.joist.kernel.key.CurrencyEncoder;
import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.type.ValueForm;
import dev.joist.logical.match.ComparedColumns;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Finds the columns that a join matches as amounts, so that their currencies can be compared. */
final class CurrencyColumns {
  private CurrencyColumns() {}

  private record Matched(TableColumn left, TableColumn right, boolean isKey) {}

  /** Returns the places in the key of the columns that are read as amounts. */
  static List<Integer> inKey(JoinSides sides, Step step) {
    Map<Integer, Set<Normalization>> byPart = KeyCleaning.byPart(sides, step);
    return IntStream.range(0, sides.left().keys().size())
        .filter(
            part ->
                step.normalize().contains(Normalization.AMOUNT)
                    || byPart.getOrDefault(part, Set.of()).contains(Normalization.AMOUNT))
        .boxed()
        .toList();
  }

  /**
   * Returns the cells in which one side of the join of this number carries the currency of each
   * such column.
   */
  static List<RowLayout.Cell> cells(
      int join,
      JoinRequest request,
      JoinSides sides,
      Emit emit,
      List<KeyRule.Conventions> conventions,
      Side side) {
    List<RowLayout.Cell> cells = new ArrayList<>();
    for (Matched both : matched(request, sides, emit)) {
      TableColumn column = side == Side.LEFT ? both.left() : both.right();
      CurrencyEncoder.Column named =
          new CurrencyEncoder.Column(
              join, cells.size(), column.name(), both.isKey() ? column.extract() : null);
      cells.add(
          new RowLayout.Cell(
              List.of(column.index()),
              List.of(ValueForm.of(ValueForm.Style.TEXT, column.type())),
              new CurrencyEncoder(named, conventions)));
    }
    return cells;
  }

  private static List<Matched> matched(JoinRequest request, JoinSides sides, Emit emit) {
    JoinSide left = sides.left();
    JoinSide right = sides.right();
    List<Matched> all = new ArrayList<>();
    for (int part : inKey(sides, request.step())) {
      all.add(
          new Matched(
              left.column(left.keys().get(part)), right.column(right.keys().get(part)), true));
    }
    for (ComparedColumns compared : request.candidates().compared()) {
      if (compared.readsAmounts()) {
        all.add(
            new Matched(
                left.column(left.find(compared.left().names()).get(0)),
                right.column(right.find(compared.right().names()).get(0)),
                false));
      }
    }
    if (emit instanceof Emit.Diff diff) {
      diff.compared()
          .pairs()
          .forEach(pair -> all.add(new Matched(pair.before(), pair.after(), false)));
    }
    // A stored number names no currency, and so agrees with any. To a diff of two texts, another
    // currency is a change and no fault.
    return all.stream()
        .filter(
            both ->
                (!request.isDiff()
                        && Sums.mayBeText(both.left().type())
                        && Sums.mayBeText(both.right().type()))
                    || meetsComputed(both.left(), right, both.right())
                    || meetsComputed(both.right(), left, both.left()))
        .toList();
  }

  private static boolean meetsComputed(TableColumn text, JoinSide otherSide, TableColumn other) {
    return Sums.mayBeText(text.type())
        && other.type().isNumber()
        && ComputedCurrencies.computations(otherSide, other.index()).findAny().isPresent();
  }
}
