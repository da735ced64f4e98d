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
import dev.joist.kernel.pass.InIdOrder;
import dev.joist.kernel.pass.Mark;
import dev.joist.kernel.pass.PassRole;
import dev.joist.kernel.pass.PendingValues;
import dev.joist.kernel.reconcile.SideBySideEmitter;
import dev.joist.kernel.row.RowTemplate;
import dev.joist.kernel.sort.RowIds;
import dev.joist.kernel.stats.RowAddress;
import dev.joist.logical.Cascade;
import dev.joist.logical.JoinNode;
import dev.joist.logical.Node;
import dev.joist.logical.ResultColumn;
import dev.joist.physical.ListSpec;
import dev.joist.table.RowSink;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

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
  private final List<List<ListSpec>> lists = new ArrayList<>();
  private final Map<Side, PendingValues> pending = new EnumMap<>(Side.class);

  CascadeEncoder(JoinNode join, JoinEncoder outputs, TemplatePlanner shared) {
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
    List<EncodedJoin> later = new ArrayList<>();
    for (int index = 1; index < passes.size(); index++) {
      later.add(pass(index, templates.get(index), false, Optional.empty()));
    }
    return pass(
        0,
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

  private void addCarriedCells(Side side) {
    shared.number(side, RowIds.CELL);
    if (join.passes().stream()
        .anyMatch(
            pass ->
                pass.grouping().isPresent()
                    || (side == Side.RIGHT && !pass.rule().usesRowsOnce()))) {
      shared.number(side, Mark.CELL);
    }
    if (!cascade.later().isEmpty()) {
      pending.put(side, pendingValues(side));
      shared.number(side, requireNonNull(pending.get(side)).cell());
      shared.number(side, PassRole.FIRST_HEAD);
    }
  }

  private PendingValues pendingValues(Side side) {
    Node from = join.side(side).from();
    Set<Integer> used = new TreeSet<>();
    boolean mayRefuse = false;
    for (JoinNode pass : cascade.later()) {
      RowLayout own =
          new MatchEncoder(pass, new TemplatePlanner())
              .condition(List.of(), false, false)
              .layout(side);
      used.addAll(own.columnsUsed());
      mayRefuse |=
          own.mayRefuse() || own.key().forms().stream().anyMatch(form -> !form.type().isText());
    }
    // An address costs a count of the file's lines, so it is carried only where it may be needed.
    if (mayRefuse || !Collections.disjoint(used, from.addresses())) {
      used.addAll(from.addresses());
    }
    int width = from.schema().width();
    return PendingValues.of(
        List.copyOf(used),
        used.stream()
            .map(column -> column < width ? from.schema().types().get(column) : RowAddress.TYPE)
            .toList(),
        (int) used.stream().filter(column -> column >= width).count(),
        cascade.maxFaults());
  }

  private EncodedJoin pass(
      int index,
      OutputTemplates templates,
      boolean recordsKeys,
      Optional<EncodedJoin.Later> later) {
    JoinNode pass = join.passes().get(index);
    MatchEncoder match = new MatchEncoder(pass, shared.copy());
    JoinCondition condition = match.condition(outputs.cellsOfTotals(), index == 0, recordsKeys);
    if (index > 0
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
              condition.layout(side),
              shared.cells(side).size(),
              requireNonNull(pending.get(side))));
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
