package dev.joist.plan;

import dev.joist.job.OrderAs;
import dev.joist.job.Side;
import dev.joist.job.Step;
import dev.joist.kernel.compare.RangeCondition;
import dev.joist.kernel.compare.SortValueEncoder;
import dev.joist.kernel.compare.ValueKind;
import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.type.ValueForm;
import dev.joist.logical.ResultColumn;
import dev.joist.logical.TableColumn;
import dev.joist.source.FirstValue;
import dev.joist.source.InputPlan;
import java.io.IOException;
import java.util.List;

/** Plans the cell by which each side of one join on order is compared. */
final class ComparedCells {
  private final Step step;
  private final Comparison comparison;
  private final JoinSides schema;
  private final List<KeyRule.Conventions> conventions;
  private final ValueKind kind;

  /** Where its columns begin among those that its join compares. */
  private final int first;

  /** Reads the first rows of the right, which is the input of this number. */
  ComparedCells(
      Step step,
      Comparison comparison,
      int first,
      JoinSides schema,
      List<KeyRule.Conventions> conventions,
      InputPlan right,
      int number)
      throws IOException {
    this.step = step;
    this.first = first;
    this.comparison = comparison;
    this.schema = schema;
    this.conventions = conventions;
    for (int part = 0; part < comparison.right().size(); part++) {
      checkTypes(named(Side.LEFT, 0), named(Side.RIGHT, part));
    }
    kind =
        switch (comparison.shape(Side.RIGHT)) {
          case NETWORK -> ValueKind.ADDRESS;
          case ANY_POINT, EVERY_POINT -> ValueKind.ANY;
          case POINT, AMOUNT_POINT, RANGE, CLOSED_RANGE ->
              step.orderAs() == OrderAs.TEXT
                  ? ValueKind.TEXT
                  : FirstValue.kind(
                      right,
                      number,
                      new RowLayout(
                          label(Side.RIGHT),
                          List.of(cell(Side.RIGHT, ValueKind.ANY)),
                          false,
                          RowLayout.Keys.ACTUAL));
        };
    comparison.checkDistance(kind, step);
  }

  private TypedColumns.Named named(Side side, int part) {
    JoinSide table = schema.side(side);
    TableColumn column = table.column(table.compared().get(first + part));
    return new TypedColumns.Named(
        comparison.columns(side).get(part),
        column.type(),
        column.input() == ResultColumn.NONE
            || conventions.get(column.input()).dateFormat() != null);
  }

  private void checkTypes(TypedColumns.Named left, TypedColumns.Named right) {
    KeyForms.check(left.name(), left.type(), right.type(), step);
    KeyForms.check(right.name(), right.type(), left.type(), step);
    if (comparison.shape(Side.RIGHT) == SortValueEncoder.Shape.NETWORK) {
      TypedColumns.checkAddresses(left, step);
      TypedColumns.checkAddresses(right, step);
    } else if (step.orderAs() != OrderAs.TEXT) {
      TypedColumns.checkCompared(comparison.option(), left, right, step);
    }
  }

  RangeCondition order() {
    return comparison.order();
  }

  RowLayout.Cell cell(Side side) {
    return cell(side, kind);
  }

  private RowLayout.Cell cell(Side side, ValueKind expected) {
    JoinSide table = schema.side(side);
    return new RowLayout.Cell(
        columns(side),
        forms(table, columns(side)),
        new SortValueEncoder(
            comparison.shape(side),
            comparison.columns(side),
            expected,
            conventions,
            step.timeZone()));
  }

  /**
   * Returns what stands for the key of a join that has none: its values, for a report's examples.
   */
  KeyRule label(Side side) {
    JoinSide table = schema.side(side);
    return KeyRule.label(columns(side), forms(table, columns(side)), conventions.size());
  }

  /** A cross join compares nothing, and takes any column. */
  private List<Integer> columns(Side side) {
    JoinSide table = schema.side(side);
    return table.compared().isEmpty()
        ? List.of(table.columns().get(0).index())
        : List.copyOf(table.compared().subList(first, first + comparison.columns(side).size()));
  }

  private static List<ValueForm> forms(JoinSide table, List<Integer> columns) {
    return columns.stream()
        .map(column -> ValueForm.of(ValueForm.Style.TEXT, table.type(column)))
        .toList();
  }
}
