package dev.joist.plan;

import static java.util.Objects.requireNonNull;

import dev.joist.format.Formats;
import dev.joist.job.Output;
import dev.joist.job.Side;
import dev.joist.kernel.join.Emitter;
import dev.joist.kernel.join.OutputKind;
import dev.joist.kernel.join.OutputTemplates;
import dev.joist.kernel.row.RowTemplate;
import dev.joist.kernel.sort.RowIds;
import dev.joist.logical.Emit;
import dev.joist.logical.JoinNode;
import dev.joist.logical.MeasuredColumns;
import dev.joist.logical.Port;
import dev.joist.logical.ReportLists;
import dev.joist.logical.ResultColumn;
import dev.joist.physical.ListPlan;
import dev.joist.physical.ListSpec;
import dev.joist.table.TableSchema;
import dev.joist.table.TableSink;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * Works out the cells of the rows that a report lists. They are stored as a sheet's are, and with
 * their ids, by which the driver sorts them.
 *
 * @param besidePartners plans the rows in which a left row stands beside a partner
 */
record ListEncoder(JoinNode join, TemplatePlanner templates, TemplatePlanner besidePartners) {
  static ListPlan plan(JoinNode join, ReportLists lists, MeasuredColumns measured) {
    Map<Port.Rows, TableSchema> schemas = new EnumMap<>(Port.Rows.class);
    lists
        .columns()
        .forEach(
            (rows, columns) -> {
              TableSchema schema = measured.schemaOf(join.port(rows), columns);
              // A page shows each value as its file has it.
              schemas.put(
                  rows,
                  lists.filedAs() == OutputKind.OF_PAGE ? schema.withMeasures(Map.of()) : schema);
            });
    return new ListPlan(lists, schemas);
  }

  ListSpec spec(ListPlan list, boolean isLast) {
    for (Side side : Side.values()) {
      templates.number(side, RowIds.CELL);
    }
    List<ResultColumn> matched = list.lists().columns().get(Port.Rows.RESULT);
    Emitter changes =
        matched != null && join.emit() instanceof Emit.Diff diff
            ? new DiffEncoder(join, diff.compared(), templates)
                .rule(false, Output.to("-"), matched.size(), sink(list, Port.Rows.RESULT))
            : null;
    RowTemplate ofMatch =
        matched == null || changes != null
            ? null
            : besidePartners.template(
                matched, TemplatePlanner.Present.BOTH, sink(list, Port.Rows.RESULT));

    return new ListSpec(
        Formats.unsorted(list.lists().filedAs()),
        new OutputTemplates(
            ofMatch,
            new OutputTemplates.OneSide(
                null, null, isLast ? open(list, Side.LEFT) : null, List.of()),
            new OutputTemplates.OneSide(
                null, null, isLast ? open(list, Side.RIGHT) : null, List.of()),
            List.of()),
        changes,
        changes == null ? ListPlan.MAX_ROWS : Long.MAX_VALUE);
  }

  private RowTemplate open(ListPlan list, Side side) {
    Port.Rows rows = Port.Rows.unmatched(side);
    return templates.template(
        requireNonNull(list.lists().columns().get(rows)),
        side == Side.LEFT ? TemplatePlanner.Present.LEFT_ONLY : TemplatePlanner.Present.RIGHT_ONLY,
        sink(list, rows));
  }

  private static TableSink sink(ListPlan list, Port.Rows rows) {
    return Formats.sheet(requireNonNull(list.schemas().get(rows)));
  }
}
