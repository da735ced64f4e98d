package dev.joist.logical;

import dev.joist.job.Side;
import dev.joist.kernel.join.OutputKind;
import dev.joist.table.TableSchema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One of the sets of rows that a join gives. A write or a later join may read any of them.
 *
 * @param join the join
 * @param rows which set
 */
public record Port(JoinNode join, Rows rows) implements Node {
  /** The sets of rows. */
  public enum Rows {
    RESULT(OutputKind.RESULT),
    /** The left rows that have no match, with the left's columns. */
    LEFT_ONLY(OutputKind.LEFT_UNMATCHED),
    RIGHT_ONLY(OutputKind.RIGHT_UNMATCHED),
    /** What an {@link Emit.Patch} did to each row. It can only be written. */
    CHANGES(OutputKind.CHANGES);

    private final OutputKind kind;

    Rows(OutputKind kind) {
      this.kind = kind;
    }

    public static Rows unmatched(Side side) {
      return side == Side.LEFT ? LEFT_ONLY : RIGHT_ONLY;
    }

    /** Returns what tasks call these rows. */
    public OutputKind kind() {
      return kind;
    }

    /** Returns the sides whose values they have. */
    public List<Side> sides() {
      return (this == RESULT || this == CHANGES)
          ? List.of(Side.LEFT, Side.RIGHT)
          : List.of(this == LEFT_ONLY ? Side.LEFT : Side.RIGHT);
    }
  }

  /** Returns whether another node is this port. */
  public boolean isSameAs(Node other) {
    return other instanceof Port port && port.join.number() == join.number() && port.rows == rows;
  }

  /** Returns its columns, each with the column of the join's sides that it shows. */
  public List<ResultColumn> shown() {
    if (rows == Rows.RESULT) {
      return join.emit().columns();
    }
    if (rows == Rows.CHANGES) {
      return ((Emit.Patch) join.emit()).patched().log();
    }
    Side side = rows.sides().get(0);
    return join.side(side).from().columns().stream()
        .map(column -> ResultColumn.of(side, column))
        .toList();
  }

  /** Returns the columns that it {@link #shown shows}, and then its {@link #addresses}. */
  public List<ResultColumn> carried() {
    List<ResultColumn> all = new ArrayList<>(shown());
    for (Side side :
        rows == Rows.RESULT && !join.emit().hasRightRows() ? List.of(Side.LEFT) : rows.sides()) {
      all.addAll(ResultColumn.addresses(side, join.side(side).from()));
    }
    return all;
  }

  @Override
  public List<Integer> addresses() {
    return IntStream.range(shown().size(), carried().size()).boxed().toList();
  }

  @Override
  public String name() {
    return rows == Rows.RESULT
        ? join.side(Side.LEFT).from().name() + "+" + join.side(Side.RIGHT).from().name()
        : "unmatched " + join.side(rows.sides().get(0)).from().name();
  }

  @Override
  public String describe() {
    return rows == Rows.RESULT
        ? "The result of the join with " + join.side(Side.RIGHT).from().name()
        : "The table of " + name();
  }

  @Override
  public List<TableColumn> columns() {
    List<TableColumn> columns = new ArrayList<>();
    for (ResultColumn column : shown()) {
      columns.add(
          new TableColumn(
              column.name(), columns.size(), column.input(), column.type(), column.extraction()));
    }
    return columns;
  }

  @Override
  public TableSchema schema() {
    return schemaOf(shown());
  }

  /** Returns the schema of some of the columns that it {@link #shown shows}. */
  TableSchema schemaOf(List<ResultColumn> columns) {
    return new TableSchema(
        columns.stream().map(ResultColumn::name).toList(),
        columns.stream().map(ResultColumn::type).toList(),
        rows == Rows.CHANGES
            || (rows == Rows.RESULT && join.emit().makesNames())
            || scans().stream().anyMatch(scan -> scan.schema().named()));
  }

  @Override
  public List<ScanNode> scans() {
    // Two ports of one join may meet again, and have the same inputs.
    Map<Integer, ScanNode> byNumber = new TreeMap<>();
    rows.sides()
        .forEach(
            side ->
                join.side(side).from().scans().forEach(scan -> byNumber.put(scan.number(), scan)));
    return List.copyOf(byNumber.values());
  }

  @Override
  public Stream<InputColumn> origins(int column) {
    return origins(shown().get(column));
  }

  /** The key of a full join shows a column of each side. */
  Stream<InputColumn> origins(ResultColumn column) {
    return Stream.of(Side.values())
        .filter(side -> column.of(side) != ResultColumn.NONE)
        .filter(side -> side == Side.LEFT || rows != Rows.RESULT || join.emit().hasRightRows())
        .flatMap(side -> join.side(side).from().origins(column.of(side)));
  }
}
