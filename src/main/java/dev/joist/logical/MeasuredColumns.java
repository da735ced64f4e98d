package dev.joist.logical;

import dev.joist.expr.eval.Program;
import dev.joist.job.Side;
import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.reconcile.DiffRule;
import dev.joist.logical.match.ComparedColumns;
import dev.joist.logical.match.Distance;
import dev.joist.source.compute.ComputedSource;
import dev.joist.table.Measure;
import dev.joist.table.TableSchema;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds the written columns that show a column of {@code --sum} or {@code --near}, so that a
 * workbook can hold them as numbers or dates. Each is traced back to its input, so neither a new
 * name nor its place in a chain matters.
 */
public final class MeasuredColumns {
  private final List<KeyRule.Conventions> conventions;
  private final Map<Node.InputColumn, Measure.Kind> kinds = new HashMap<>();

  public MeasuredColumns(LogicalPlan plan) {
    conventions = KeyRule.conventionsOf(plan.scans().stream().map(ScanNode::input).toList());
    for (JoinNode join : plan.joins()) {
      for (Side side : Side.values()) {
        join.passes().forEach(pass -> markAmounts(pass, side));
      }
    }
    for (ScanNode scan : plan.scans()) {
      markTermsOfAmounts(scan);
      if (scan.input().decimalComma()) {
        markDecimalCommas(scan);
      }
    }
  }

  private void markAmounts(JoinNode join, Side side) {
    for (ComparedColumns compared : join.candidates().compared()) {
      Distance distance = compared.distance();
      if (compared.readsAmounts() && distance != null) {
        mark(
            join.side(side),
            join.side(side).find(compared.side(side).names()),
            distance.suitsTimes() ? Measure.Kind.TIME_OR_AMOUNT : Measure.Kind.AMOUNT);
      }
    }
    join.grouping()
        .ifPresent(
            amounts -> mark(join.side(side), amounts.amount(side).columns(), Measure.Kind.AMOUNT));
    for (RowLayout.Cell summed : join.sums().cells(side)) {
      mark(join.side(side), summed.columns(), Measure.Kind.AMOUNT);
    }
  }

  private void mark(JoinSide side, List<Integer> columns, Measure.Kind kind) {
    columns.stream().flatMap(side.from()::origins).forEach(origin -> kinds.put(origin, kind));
  }

  /** Where credit less debit is an amount, so are those two. */
  private void markTermsOfAmounts(ScanNode scan) {
    if (!(scan.source() instanceof ComputedSource source)) {
      return;
    }
    Program program = source.computation().program();
    source
        .computation()
        .results()
        .forEach(
            (column, number) -> {
              if (kinds.get(new Node.InputColumn(scan.number(), column)) == Measure.Kind.AMOUNT) {
                ComputedCurrencies.amounts(program.columns().get(number).tree())
                    .forEach(
                        operand ->
                            kinds.putIfAbsent(
                                new Node.InputColumn(
                                    scan.number(), program.operands().get(operand).column()),
                                Measure.Kind.AMOUNT));
              }
            });
  }

  private void markDecimalCommas(ScanNode scan) {
    for (TableColumn column : scan.columns()) {
      if (column.type().isText()) {
        kinds.putIfAbsent(
            new Node.InputColumn(scan.number(), column.index()),
            Measure.Kind.TEXT_WITH_DECIMAL_COMMA);
      }
    }
  }

  /** Returns the schema of an output, with its measured columns. */
  public TableSchema schemaOf(WriteNode write) {
    Map<Integer, Measure> measures = new HashMap<>();
    List<Optional<ResultColumn>> shown = write.shown();
    for (int place = 0; place < shown.size() && !kinds.isEmpty(); place++) {
      Optional<Measure> measure = shown.get(place).flatMap(column -> measure(write.from(), column));
      if (measure.isPresent()) {
        measures.put(place, measure.get());
      }
    }
    return write.from().schemaOf(write.columns()).withMeasures(measures);
  }

  /** Likewise, for columns that show those of a port's sides. */
  public TableSchema schemaOf(Port port, List<ResultColumn> columns) {
    Map<Integer, Measure> measures = new HashMap<>();
    for (int place = 0; place < columns.size(); place++) {
      ResultColumn column = columns.get(place);
      Side side = column.left() == ResultColumn.NONE ? Side.RIGHT : Side.LEFT;
      // A list has the right's columns even where the result has none.
      Optional<Measure> measure =
          port.join().emit() instanceof Emit.SideBySide && column.of(side) != ResultColumn.NONE
              ? ofOrigins(port.join().side(side).from().origins(column.of(side)))
              : measure(port, column);
      if (measure.isPresent()) {
        measures.put(place, measure.get());
      }
    }
    return port.schemaOf(columns).withMeasures(measures);
  }

  private Optional<Measure> measure(Port port, ResultColumn column) {
    boolean isMade = port.rows() == Port.Rows.RESULT && column.left() == ResultColumn.NONE;
    return port.join()
        .emit()
        .match(
            sideBySide -> ofOrigins(port, column),
            totals -> ofOrigins(port, column),
            diff ->
                isMade
                    ? ofMadeColumn(
                        port.join(), diff.compared(), DiffRule.MADE_COLUMNS.get(column.right()))
                    : ofOrigins(port, column),
            patch -> port.rows() == Port.Rows.CHANGES ? Optional.empty() : ofOrigins(port, column));
  }

  private Optional<Measure> ofOrigins(Port port, ResultColumn column) {
    return ofOrigins(port.origins(column));
  }

  private Optional<Measure> ofOrigins(Stream<Node.InputColumn> origins) {
    return origins
        .map(kinds::get)
        .filter(Objects::nonNull)
        .min(Comparator.naturalOrder())
        .map(kind -> new Measure(kind, conventions));
  }

  /**
   * Returns the measure of a diff's old or new column. These hold values from every compared
   * column, so they are amounts only if all of those are.
   */
  private Optional<Measure> ofMadeColumn(JoinNode join, DiffColumns columns, String name) {
    if (!name.equals("old") && !name.equals("new")) {
      return Optional.empty();
    }
    JoinSide side = join.side(name.equals("old") ? Side.LEFT : Side.RIGHT);
    Set<String> compared = Set.copyOf(columns.compared());
    List<TableColumn> summed =
        side.columns().stream()
            .filter(
                column -> compared.contains(column.name()) && column.input() != ResultColumn.NONE)
            .filter(
                column ->
                    side.from()
                        .origins(column.index())
                        .allMatch(origin -> kinds.get(origin) == Measure.Kind.AMOUNT))
            .toList();

    return summed.size() == compared.size()
        ? Optional.of(new Measure(Measure.Kind.AMOUNT, conventions))
        : Optional.of(new Measure(Measure.Kind.TEXT_WITH_DECIMAL_COMMA, conventions))
            .filter(
                any -> side.from().scans().stream().anyMatch(scan -> scan.input().decimalComma()));
  }
}
