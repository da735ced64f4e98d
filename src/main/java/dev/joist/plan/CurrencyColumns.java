package dev.joist.plan;

import dev.joist.job.Normalization;
import dev.joist.job.Side;
import dev.joist.job.Step;
import dev.joist.kernel.key.CurrencyEncoder;
import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.type.ValueForm;
import dev.joist.logical.TableColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Finds the columns that a join matches as amounts, so that their currencies can be compared. */
final class CurrencyColumns {
  private CurrencyColumns() {}

  private record Matched(TableColumn left, TableColumn right, boolean isKey) {}

  /** Returns whether any key column is read as an amount. */
  static boolean anyInKey(Step step) {
    return step.normalize().contains(Normalization.AMOUNT)
        || step.columnNormalize().values().stream()
            .anyMatch(set -> set.contains(Normalization.AMOUNT));
  }

  /** Returns the places in the key of the columns that are read as amounts. */
  static List<Integer> inKey(JoinSides schema, Step step) {
    Map<Integer, Set<Normalization>> byPart = KeyCleaning.byPart(schema, step);
    return IntStream.range(0, schema.left().keys().size())
        .filter(
            part ->
                step.normalize().contains(Normalization.AMOUNT)
                    || byPart.getOrDefault(part, Set.of()).contains(Normalization.AMOUNT))
        .boxed()
        .toList();
  }

  /** Has both sides of the join of this number carry the currency of each such column. */
  static void addCells(
      int join,
      Step step,
      JoinSides schema,
      List<KeyRule.Conventions> conventions,
      TemplatePlanner templates) {
    List<Matched> all = matched(step, schema);
    for (int place = 0; place < all.size(); place++) {
      Matched both = all.get(place);
      for (Side side : Side.values()) {
        TableColumn column = side == Side.LEFT ? both.left() : both.right();
        CurrencyEncoder.Column named =
            new CurrencyEncoder.Column(
                join, place, column.name(), both.isKey() ? column.extract() : null);
        templates.number(
            side,
            new RowLayout.Cell(
                List.of(column.index()),
                List.of(ValueForm.of(ValueForm.Style.TEXT, column.type())),
                new CurrencyEncoder(named, conventions)));
      }
    }
  }

  private static List<Matched> matched(Step step, JoinSides schema) {
    JoinSide left = schema.left();
    JoinSide right = schema.right();
    List<Matched> all = new ArrayList<>();
    for (int part : inKey(schema, step)) {
      all.add(
          new Matched(
              left.column(left.keys().get(part)), right.column(right.keys().get(part)), true));
    }
    for (int part = 0; part < step.near().size(); part++) {
      all.add(
          new Matched(
              left.column(left.compared().get(part)),
              right.column(right.compared().get(part)),
              false));
    }
    // A typed number names no currency, and so agrees with any.
    return all.stream()
        .filter(both -> Sums.mayBeText(both.left().type()) && Sums.mayBeText(both.right().type()))
        .toList();
  }
}
