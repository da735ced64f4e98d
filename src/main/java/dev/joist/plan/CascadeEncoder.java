package dev.joist.plan;

import static java.util.Objects.requireNonNull;

import dev.joist.format.Formats;
import dev.joist.job.Side;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.OutputKind;
import dev.joist.kernel.join.OutputTemplates;
import dev.joist.kernel.join.Selection;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.pass.GroupNumbering;
import dev.joist.kernel.pass.Handover;
import dev.joist.kernel.pass.InIdOrder;
import dev.joist.kernel.pass.Mark;
import dev.joist.kernel.pass.PassRole;
import dev.joist.kernel.pass.PendingValues;
import dev.joist.kernel.reconcile.SideBySideEmitter;
import dev.joist.kernel.row.ReversibleCellEncoder;
import dev.joist.kernel.row.RowTemplate;
import dev.joist.kernel.similar.LikeAlgorithm;
import dev.joist.kernel.sort.RowIds;
import dev.joist.kernel.stats.RowAddress;
import dev.joist.kernel.type.ColumnType;
import dev.joist.logical.Cascade;
import dev.joist.logical.JoinNode;
import dev.joist.logical.Node;
import dev.joist.logical.ResultColumn;
import dev.joist.logical.ScanNode;
import dev.joist.physical.ListSpec;
import dev.joist.table.RowSink;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Works out the cells of a join whose rows keep their ids. In every pass a row begins with the same
 * cells: those of the outputs, its id and mark, and the values that later passes will need. So they
 * are encoded once, and then only copied. Each pass adds the cells that it matches on.
 */
final class CascadeEncoder {
  private final JoinNode join;
  private final Cascade cascade;
  private final JoinEncoder outputs;
  private final TemplatePlanner shared;
  private final boolean tracesRows;
  private final List<List<ListSpec>> lists = new ArrayList<>();
  private final Map<Side, PendingValues> pending = new EnumMap<>(Side.class);

  CascadeEncoder(JoinNode join, JoinEncoder outputs, TemplatePlanner shared, boolean tracesRows) {
    this.tracesRows = tracesRows;
    this.join = join;
    this.outputs = outputs;
    this.shared = shared;
    cascade = join.cascade().orElseThrow();
  }

  /** Returns the first pass, with all that follows it. */
  EncodedJoin finish(boolean recordsKeys) {
    List<JoinNode> passes = join.passes();
    TemplatePlanner ofGroups = new TemplatePlanner();
    Optional<GroupNumbering> numbering = numbering(ofGroups);
    List<OutputTemplates> templates = new ArrayList<>();
    for (JoinNode pass : passes) {
      String name = cascade.names().isEmpty() ? null : cascade.names().get(templates.size());
      templates.add(
          outputs.outputTemplates(
              name,
              numbering.isPresent() && pass.grouping().isPresent()
                  ? Formats.intermediate(ofGroups.cells(Side.LEFT))
                  : outputs.resultSink()));
      lists.add(outputs.lists(name, templates.size() == passes.size()));
    }
    for (Side side : Side.values()) {
      addCarriedCells(side);
    }
    // Most rows end in the first pass, so there they do without the cells that only later ones
    // fill.
    TemplatePlanner ofFirst = shared.copy();
    for (Side side : Side.values()) {
      if (passes.stream().anyMatch(pass -> marks(pass, side))) {
        shared.number(side, Mark.CELL);
      }
      shared.number(side, PassRole.FIRST_HEAD);
    }
    List<EncodedJoin> later = new ArrayList<>();
    for (int index = 1; index < passes.size(); index++) {
      later.add(pass(index, shared, templates.get(index), false, Optional.empty()));
    }
    return pass(
        0,
        ofFirst,
        templates.get(0),
        recordsKeys,
        Optional.of(new EncodedJoin.Later(later, numbering, outputs.writtenSinks())));
  }

  /** The passes that form groups store records, of which this makes the result's rows. */
  private Optional<GroupNumbering> numbering(TemplatePlanner own) {
    List<ResultColumn> given = outputs.columnsOf(OutputKind.RESULT);
    List<ResultColumn> columns = new ArrayList<>();
    for (ResultColumn column : given) {
      boolean isGroup = column.filler() == ResultColumn.Filler.GROUP;
      columns.add(
          new ResultColumn(
              column.name(),
              isGroup ? ResultColumn.NONE : columns.size(),
              isGroup ? 0 : ResultColumn.NONE,
              column.input(),
              column.type()));
    }
    RowTemplate inGroup = own.template(columns, TemplatePlanner.Present.BOTH, outputs.resultSink());
    if (own.cells(Side.RIGHT).isEmpty() || !outputs.writtenSinks().containsKey(OutputKind.RESULT)) {
      return Optional.empty();
    }
    RowTemplate alone =
        own.template(columns, TemplatePlanner.Present.LEFT_ONLY, outputs.resultSink());
    return Optional.of(
        new GroupNumbering(
            inGroup,
            alone,
            own.cells(Side.LEFT).size(),
            RowLayout.withoutKey(1, own.cells(Side.RIGHT)),
            false));
  }

  private static boolean marks(JoinNode pass, Side side) {
    return pass.grouping().isPresent() || (side == Side.RIGHT && !pass.rule().usesRowsOnce());
  }

  private void addCarriedCells(Side side) {
    shared.number(side, RowIds.CELL);
    if (marks(join, side)) {
      shared.number(side, Mark.CELL);
    }
    PendingValues values = pendingValues(side);
    pending.put(side, values);
    if (!values.cell().columns().isEmpty()) {
      shared.number(side, values.cell());
    }
  }

  private PendingValues pendingValues(Side side) {
    Node from = join.side(side).from();
    Set<Integer> used =
        new TreeSet<>(tracesRows && !cascade.later().isEmpty() ? from.addresses() : List.of());
    for (JoinNode pass : cascade.later()) {
      used.addAll(
          new MatchEncoder(pass, new TemplatePlanner())
              .condition(List.of(), false, false)
              .layout(side)
              .columnsUsed());
    }
    PendingValues.Text text = from instanceof ScanNode scan ? textOf(scan, side, used) : null;
    used.removeAll(text == null ? List.of() : text.columns());
    int width = from.schema().width();
    return new PendingValues(
        PendingValues.cellOf(
            List.copyOf(used),
            used.stream()
                .map(column -> column < width ? from.schema().types().get(column) : RowAddress.TYPE)
                .toList()),
        (int) used.stream().filter(column -> column >= width).count(),
        text,
        cascade.maxFaults());
  }

  /**
   * Returns the cell of plain text, if a row has one anyway, from which most of some columns can be
   * read back.
   */
  private PendingValues.@Nullable Text textOf(ScanNode scan, Side side, Set<Integer> wanted) {
    List<Integer> texts =
        scan.ownAmong(List.copyOf(wanted)).stream()
            .filter(
                column ->
                    scan.schema().types().get(column) == ColumnType.Simple.TEXT
                        && scan.source().lacksNulls(column))
            .toList();
    int origin = join.values(side).key().origin(scan.number(), ColumnType.Simple.TEXT);
    return shared.cells(side).stream()
        .filter(
            cell ->
                cell.encoder() instanceof ReversibleCellEncoder
                    && cell.encoder().writesNumbersBare())
        .map(
            cell ->
                new PendingValues.Text(
                    cell, texts.stream().filter(cell.columns()::contains).toList(), origin))
        .filter(text -> !text.columns().isEmpty())
        .max(Comparator.comparingInt(text -> text.columns().size()))
        .orElse(null);
  }

  private EncodedJoin pass(
      int index,
      TemplatePlanner kept,
      OutputTemplates templates,
      boolean recordsKeys,
      Optional<EncodedJoin.Later> later) {
    JoinNode pass = join.passes().get(index);
    MatchEncoder match = new MatchEncoder(pass, kept.copy());
    JoinCondition condition = match.condition(outputs.cellsOfTotals(), index == 0, recordsKeys);
    if (index > 0
        && !(condition.algorithm() instanceof LikeAlgorithm)
        && !(pass.selection() instanceof Selection.All && condition.needs().keysDecide())) {
      condition = condition.withAlgorithm(new InIdOrder(condition.algorithm()));
    }
    boolean isLast = index == cascade.later().size();
    Map<OutputKind, RowSink> sinks = outputs.writtenSinks();
    for (Side side : isLast ? List.<Side>of() : List.of(Side.values())) {
      sinks.put(
          OutputKind.unmatched(side),
          Formats.leftovers(
              side,
              new Handover(
                  condition.layout(side),
                  kept.cells(side).size(),
                  shared.cells(side).size(),
                  requireNonNull(pending.get(side)))));
    }
    return new EncodedJoin(
        condition,
        isLast ? templates : templates.handingOn(),
        new SideBySideEmitter(join.number()),
        sinks,
        index == 0 ? outputs.outputs() : Map.of(),
        match.recordedKeys(),
        lists.get(index),
        later);
  }
}
