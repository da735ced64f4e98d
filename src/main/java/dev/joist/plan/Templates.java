package dev.joist.plan;

import dev.joist.grouping.Kinds;
import dev.joist.job.How;
import dev.joist.job.Side;
import dev.joist.kernel.Format;
import dev.joist.kernel.RowLayout;
import dev.joist.kernel.Template;
import dev.joist.words.Phrases;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns the columns of one join's outputs into templates, and collects the cells that those need
 * each side to carry. Neighbouring columns of one side become one cell, so that writing a row is a
 * few copies however wide it is.
 */
final class Templates {
  /** Which sides a row has. */
  enum Present {
    BOTH,
    LEFT_ONLY,
    RIGHT_ONLY
  }

  private final Map<RowLayout.Cell, Integer> leftCells = new LinkedHashMap<>();
  private final Map<RowLayout.Cell, Integer> rightCells = new LinkedHashMap<>();
  private final boolean hasRightOnlyRows;

  Templates(How how) {
    hasRightOnlyRows = Kinds.emitsAlone(how, Side.RIGHT, false);
  }

  Template template(List<Schema.Result> columns, Present present, Format format) {
    Template.Builder template = new Template.Builder();
    int from = 0;
    while (from < columns.size()) {
      if (from > 0) {
        template.constant(format.delimiter());
      }
      Schema.Result first = columns.get(from);
      Side side = source(first, present);
      int to = from + 1;
      if (side == null) {
        boolean indicator = first.left() == Schema.NONE && first.right() == Schema.NONE;
        template.constant(format.constant(indicator ? Phrases.word(present) : null));
      } else {
        while (to < columns.size() && travelTogether(first, columns.get(to))) {
          to++;
        }
        template.cell(side, cell(side, columns.subList(from, to), format));
      }
      from = to;
    }
    template.constant(format.rowEnd());
    return template.build();
  }

  /** The template of a side's own columns. */
  Template alone(Side side, List<Schema.Offered> columns, Format format) {
    List<Schema.Result> own =
        columns.stream()
            .map(column -> new Schema.Result("", column.index(), column.index()))
            .toList();
    return template(own, side == Side.LEFT ? Present.LEFT_ONLY : Present.RIGHT_ONLY, format);
  }

  private static @Nullable Side source(Schema.Result column, Present present) {
    if (column.left() != Schema.NONE && present != Present.RIGHT_ONLY) {
      return Side.LEFT;
    }
    return column.right() != Schema.NONE && present != Present.LEFT_ONLY ? Side.RIGHT : null;
  }

  /** Cells are cut alike for every shape of row, so that no column is carried twice. */
  private boolean travelTogether(Schema.Result first, Schema.Result next) {
    return source(first, Present.BOTH) == source(next, Present.BOTH)
        && (!hasRightOnlyRows
            || source(first, Present.RIGHT_ONLY) == source(next, Present.RIGHT_ONLY));
  }

  private int cell(Side side, List<Schema.Result> run, Format format) {
    List<Integer> columns =
        run.stream().map(column -> side == Side.LEFT ? column.left() : column.right()).toList();
    Map<RowLayout.Cell, Integer> cells = side == Side.LEFT ? leftCells : rightCells;
    return cells.computeIfAbsent(new RowLayout.Cell(columns, format), added -> cells.size());
  }

  /** The cells that the templates so far need. */
  List<RowLayout.Cell> cells(Side side) {
    return List.copyOf((side == Side.LEFT ? leftCells : rightCells).keySet());
  }
}
