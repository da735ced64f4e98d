package dev.joist.plan;

import dev.joist.job.Side;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.CellEncoder;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.row.RowTemplate;
import dev.joist.kernel.row.Swar;
import dev.joist.kernel.similar.ScoreEncoder;
import dev.joist.kernel.type.ColumnType;
import dev.joist.kernel.type.ValueForm;
import dev.joist.kernel.value.Conversion;
import dev.joist.logical.ResultColumn;
import dev.joist.table.RecordSink;
import dev.joist.table.RowSink;
import dev.joist.table.TableSink;
import dev.joist.table.partition.PartitionedSink;
import dev.joist.words.Phrases;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns the columns of one join's outputs into templates, and collects the cells that those need
 * each side to carry. Neighbouring columns of one side become one cell, so that writing a row is a
 * few copies however wide it is.
 */
final class TemplatePlanner {
  /** Which sides a row has. */
  enum Present {
    BOTH,
    LEFT_ONLY,
    RIGHT_ONLY
  }

  private final Map<RowLayout.Cell, Integer> leftCells;
  private final Map<RowLayout.Cell, Integer> rightCells;
  private final @Nullable String pass;

  TemplatePlanner() {
    this(new LinkedHashMap<>(), new LinkedHashMap<>(), null);
  }

  private TemplatePlanner(
      Map<RowLayout.Cell, Integer> leftCells,
      Map<RowLayout.Cell, Integer> rightCells,
      @Nullable String pass) {
    this.leftCells = leftCells;
    this.rightCells = rightCells;
    this.pass = pass;
  }

  /** Returns a planner that shares its cells, for the rows that the pass of this name matches. */
  TemplatePlanner inPass(@Nullable String name) {
    return new TemplatePlanner(leftCells, rightCells, name);
  }

  /** Returns a planner that begins with its cells, and adds to them by itself. */
  TemplatePlanner copy() {
    return new TemplatePlanner(
        new LinkedHashMap<>(leftCells), new LinkedHashMap<>(rightCells), pass);
  }

  /** Returns a planner whose left is one side of this, and whose right is new. */
  TemplatePlanner withOnly(Side side) {
    return new TemplatePlanner(
        side == Side.LEFT ? leftCells : rightCells, new LinkedHashMap<>(), pass);
  }

  /**
   * Returns the template of an output's rows.
   *
   * @param columns those of a published output, or all that a record's cells refer to
   */
  RowTemplate template(List<ResultColumn> columns, Present present, RowSink sink) {
    RowTemplate.Builder template = new RowTemplate.Builder();
    if (sink instanceof RecordSink records) {
      for (RowLayout.Cell cell : records.cells()) {
        template.openLength();
        add(
            template,
            cell.columns().stream().map(columns::get).toList(),
            present,
            cell.forms(),
            cell.encoder());
        template.closeLength();
      }
    } else if (sink instanceof PartitionedSink partitioned) {
      int folders = partitioned.columns().size();
      template.openLength();
      addRow(template, columns.subList(0, folders), present, partitioned.values());
      template.closeLength();
      template.openLength();
      addRow(
          template, columns.subList(folders, columns.size()), present, partitioned.parts().cells());
      template.closeLength();
    } else {
      addRow(template, columns, present, ((TableSink) sink).cells());
    }
    return template.build();
  }

  private void addRow(
      RowTemplate.Builder template,
      List<ResultColumn> columns,
      Present present,
      CellEncoder encoder) {
    List<ValueForm> forms = new ArrayList<>();
    columns.forEach(column -> forms.add(encoder.form(forms.size(), column.type())));
    add(template, columns, present, forms, encoder);
    template.constant(encoder.rowEnd());
  }

  private void add(
      RowTemplate.Builder template,
      List<ResultColumn> columns,
      Present present,
      List<ValueForm> forms,
      CellEncoder encoder) {
    int from = 0;
    while (from < columns.size()) {
      if (from > 0) {
        template.constant(encoder.delimiter());
      }
      ResultColumn first = columns.get(from);
      Side side = source(first, present);
      int to = from + 1;
      if (first.filler() == ResultColumn.Filler.SCORE && present == Present.BOTH) {
        template.cell(
            Side.RIGHT,
            number(
                Side.RIGHT,
                new RowLayout.Cell(
                    List.of(),
                    List.of(),
                    new ScoreEncoder(encoder.slice(from, to), forms.get(from)))));
      } else if (side == null) {
        template.constant(filler(first, present, forms.get(from), encoder.slice(from, to)));
      } else {
        while (to < columns.size() && travelTogether(first, columns.get(to))) {
          to++;
        }
        template.cell(
            side,
            cell(
                side, columns.subList(from, to), forms.subList(from, to), encoder.slice(from, to)));
      }
      from = to;
    }
  }

  private byte[] filler(ResultColumn column, Present present, ValueForm form, CellEncoder encoder) {
    return switch (column.filler()) {
      case NULL, GROUP, SCORE -> encoder.constant(null);
      case ZERO -> zero(column.type(), form, encoder);
      case INDICATOR -> encoder.constant(Phrases.word(present));
      case PASS -> encoder.constant(present == Present.BOTH ? pass : null);
    };
  }

  private static byte[] zero(ColumnType count, ValueForm form, CellEncoder encoder) {
    ColumnVector value = new ColumnVector(0, 1);
    Conversion.of(count, form)
        .apply(new byte[Long.BYTES + Swar.SLACK_BYTES], 0, Long.BYTES, value.buffer());
    value.set(0, 0, value.buffer().size());
    Bytes cell = new Bytes();
    encoder.write(new ColumnVector[] {value}, 0, cell);
    return cell.toArray();
  }

  private static @Nullable Side source(ResultColumn column, Present present) {
    if (column.left() != ResultColumn.NONE && present != Present.RIGHT_ONLY) {
      return Side.LEFT;
    }
    return column.right() != ResultColumn.NONE && present != Present.LEFT_ONLY ? Side.RIGHT : null;
  }

  /**
   * Returns whether two adjacent columns belong in one cell. Cells are cut the same way for every
   * shape of row, so that no column is carried twice. A cell never spans two inputs, so that later
   * joins can pass it on unchanged.
   */
  private static boolean travelTogether(ResultColumn first, ResultColumn next) {
    return first.input() == next.input()
        && source(first, Present.BOTH) == source(next, Present.BOTH)
        && source(first, Present.RIGHT_ONLY) == source(next, Present.RIGHT_ONLY);
  }

  private int cell(Side side, List<ResultColumn> run, List<ValueForm> forms, CellEncoder encoder) {
    List<Integer> columns =
        run.stream().map(column -> side == Side.LEFT ? column.left() : column.right()).toList();
    return number(side, new RowLayout.Cell(columns, List.copyOf(forms), encoder));
  }

  /** Returns a cell's number among those of its side, to which it is added if it is new. */
  int number(Side side, RowLayout.Cell cell) {
    Map<RowLayout.Cell, Integer> cells = side == Side.LEFT ? leftCells : rightCells;
    return cells.computeIfAbsent(cell, added -> cells.size());
  }

  /** The cells that the templates so far need. */
  List<RowLayout.Cell> cells(Side side) {
    return List.copyOf((side == Side.LEFT ? leftCells : rightCells).keySet());
  }
}
