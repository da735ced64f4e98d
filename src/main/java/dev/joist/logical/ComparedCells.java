package dev.joist.logical;

import dev.joist.job.Side;
import dev.joist.job.Step;
import dev.joist.kernel.compare.SortValueEncoder;
import dev.joist.kernel.compare.ValueKind;
import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.key.Readings;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.similar.ValuesEncoder;
import dev.joist.kernel.type.ValueForm;
import dev.joist.logical.match.ComparedColumns;
import dev.joist.source.FirstValue;
import java.io.IOException;
import java.util.List;

/** Binds one comparison of a join, and makes the cell by which each side is compared. */
final class ComparedCells {
  private final Step step;
  private final ComparedColumns compared;
  private final JoinSides sides;
  private final List<KeyRule.Conventions> conventions;
  private final ValueKind kind;

  /** Reads the first rows of the right, whose first value decides what kind all must be. */
  ComparedCells(
      Step step, ComparedColumns compared, JoinSides sides, List<KeyRule.Conventions> conventions)
      throws IOException {
    this.step = step;
    this.compared = compared;
    this.sides = sides;
    this.conventions = conventions;
    for (int own = 0; own < compared.left().names().size() && !compared.isByLikeness(); own++) {
      for (int part = 0; part < compared.right().names().size(); part++) {
        checkTypes(named(Side.LEFT, own), named(Side.RIGHT, part));
      }
    }
    ValueKind fixed = compared.right().shape().fixedKind();
    kind = fixed != null ? fixed : compared.asText() ? ValueKind.TEXT : firstKind();
    compared.checkDistance(kind, step.input().name());
  }

  /**
   * The right may be rows that an earlier join hands on, so its columns are traced to their input.
   */
  private ValueKind firstKind() throws IOException {
    Node right = sides.right().from();
    List<Node.InputColumn> origins =
        columns(Side.RIGHT).stream().flatMap(column -> right.origins(column).limit(1)).toList();
    ScanNode scan =
        right.scans().stream()
            .filter(each -> each.number() == origins.get(0).input())
            .findFirst()
            .orElseThrow();
    List<Integer> columns = origins.stream().map(Node.InputColumn::column).toList();
    RowLayout.Cell anyKind = cell(Side.RIGHT, ValueKind.ANY);
    return FirstValue.kind(
        scan.source(),
        scan.number(),
        new RowLayout(
            KeyRule.label(columns, anyKind.forms(), conventions.size()),
            List.of(new RowLayout.Cell(columns, anyKind.forms(), anyKind.encoder())),
            false,
            RowLayout.Keys.ACTUAL));
  }

  private TypedColumns.Named named(Side side, int part) {
    TableColumn column = sides.side(side).column(columns(side).get(part));
    return new TypedColumns.Named(
        compared.side(side).names().get(part),
        column.type(),
        column.input() == ResultColumn.NONE
            || conventions.get(column.input()).dateFormat() != null);
  }

  private void checkTypes(TypedColumns.Named left, TypedColumns.Named right) {
    KeyForms.check(left.name(), left.type(), right.type(), step);
    KeyForms.check(right.name(), right.type(), left.type(), step);
    if (compared.right().shape().fixedKind() == ValueKind.ADDRESS) {
      TypedColumns.checkAddresses(left, step);
      TypedColumns.checkAddresses(right, step);
    } else if (!compared.asText()) {
      TypedColumns.checkCompared(compared, left, right, step);
    }
  }

  RowLayout.Cell cell(Side side) {
    return cell(side, kind);
  }

  private RowLayout.Cell cell(Side side, ValueKind expected) {
    ComparedColumns.Operand operand = compared.side(side);
    return new RowLayout.Cell(
        columns(side),
        forms(side),
        compared.isByLikeness()
            ? new ValuesEncoder(new Readings(conventions))
            : new SortValueEncoder(
                operand.shape(), operand.names(), expected, conventions, step.timeZone()));
  }

  /**
   * Returns the key rule for a join with no key. It uses the compared values only to label rows in
   * a report's examples.
   */
  KeyRule label(Side side) {
    return KeyRule.label(columns(side), forms(side), conventions.size());
  }

  /** A cross join compares nothing, and takes any column. */
  private List<Integer> columns(Side side) {
    List<Integer> named = sides.side(side).find(compared.side(side).names());
    return named.isEmpty() ? List.of(sides.side(side).columns().get(0).index()) : named;
  }

  private List<ValueForm> forms(Side side) {
    return columns(side).stream()
        .map(column -> ValueForm.of(ValueForm.Style.TEXT, sides.side(side).type(column)))
        .toList();
  }
}
