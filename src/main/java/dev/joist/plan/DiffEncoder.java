package dev.joist.plan;

import dev.joist.compute.ComputedSink;
import dev.joist.job.Output;
import dev.joist.job.Side;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.reconcile.DiffRule;
import dev.joist.kernel.row.PrefixedCellEncoder;
import dev.joist.kernel.row.RowTemplate;
import dev.joist.kernel.stats.RowAddress;
import dev.joist.kernel.type.ValueForm;
import dev.joist.logical.DiffColumns;
import dev.joist.logical.JoinNode;
import dev.joist.logical.ResultColumn;
import dev.joist.logical.SelectedColumns;
import dev.joist.table.RowSink;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Works out the cells that a diff compares, and the templates of what it writes. */
record DiffEncoder(JoinNode join, DiffColumns diff, TemplatePlanner templates) {
  /**
   * Returns the rule for rows of these columns, which go to a sink.
   *
   * @param width the columns that the sink is given. Those beyond the selected are addresses.
   */
  DiffRule rule(boolean wholeRows, Output options, int width, RowSink sink) {
    // A changed value's row is made of the old one. An expression that fails on its new value must
    // name the new row.
    boolean hasNewAddress = sink instanceof ComputedSink && !wholeRows;
    Function<Side, DiffRule.Version> versions =
        side ->
            version(
                side,
                withAddresses(
                    side,
                    SelectedColumns.of(diff.result(side, wholeRows), options),
                    width,
                    hasNewAddress),
                sink,
                hasNewAddress);
    return new DiffRule(
        join.number(),
        versions.apply(Side.LEFT),
        versions.apply(Side.RIGHT),
        diff.rules(),
        wholeRows);
  }

  private DiffRule.Version version(
      Side side, List<ResultColumn> columns, RowSink sink, boolean hasNewAddress) {
    TemplatePlanner own = templates.withOnly(side);
    RowTemplate template = own.template(columns, TemplatePlanner.Present.BOTH, sink);
    RowLayout made = RowLayout.withoutKey(0, own.cells(Side.RIGHT));
    return new DiffRule.Version(
        number(side, diff.comparedCell(side)),
        number(side, diff.shownCell(side)),
        diff.verbatim(side),
        join.side(side).from().scans().get(0).number(),
        diff.origins(side),
        side == Side.RIGHT && hasNewAddress
            ? templates.number(side, addressCell(side))
            : RowTemplate.NO_CELL,
        template,
        made);
  }

  private RowLayout.Cell addressCell(Side side) {
    List<ValueForm> forms = List.of(ValueForm.of(ValueForm.Style.TYPED, RowAddress.TYPE));
    return new RowLayout.Cell(
        join.side(side).from().addresses(), forms, new PrefixedCellEncoder(null, forms));
  }

  /**
   * A row of either side takes the place of the left. It has its own address in the place of every
   * input's.
   */
  private List<ResultColumn> withAddresses(
      Side side, List<ResultColumn> selected, int width, boolean hasNewAddress) {
    List<ResultColumn> own = new ArrayList<>(selected);
    while (own.size() < width) {
      own.add(ResultColumn.addresses(Side.LEFT, join.side(side).from()).get(0));
    }
    if (side == Side.LEFT && hasNewAddress) {
      own.set(
          own.size() - 1,
          new ResultColumn("", ResultColumn.NONE, DiffRule.NEW_ADDRESS, 0, RowAddress.TYPE));
    }
    return own;
  }

  private int number(Side side, Optional<RowLayout.Cell> cell) {
    return cell.isPresent() ? templates.number(side, cell.get()) : RowTemplate.NO_CELL;
  }
}
