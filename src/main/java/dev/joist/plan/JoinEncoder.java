package dev.joist.plan;

import static java.util.Objects.requireNonNull;

import dev.joist.compute.ComputedSink;
import dev.joist.compute.ResultProgram;
import dev.joist.format.Formats;
import dev.joist.grouping.JoinKinds;
import dev.joist.job.Output;
import dev.joist.job.Side;
import dev.joist.kernel.join.Emitter;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.OutputKind;
import dev.joist.kernel.join.OutputTemplates;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.reconcile.SideBySideEmitter;
import dev.joist.kernel.row.RowTemplate;
import dev.joist.kernel.row.ValueCellEncoder;
import dev.joist.logical.JoinNode;
import dev.joist.logical.Port;
import dev.joist.logical.ResultColumn;
import dev.joist.logical.WriteNode;
import dev.joist.output.OutputPlan;
import dev.joist.physical.ListPlan;
import dev.joist.physical.ListSpec;
import dev.joist.table.RowSink;
import dev.joist.table.TableSchema;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Works out the cells that one join's rows must carry, from what its outputs write and what it
 * matches on.
 */
final class JoinEncoder {
  private final JoinNode join;
  private final List<ListPlan> lists;
  private final TemplatePlanner templates = new TemplatePlanner();
  private final Map<OutputKind, RowSink> sinks = new EnumMap<>(OutputKind.class);
  private final Map<OutputKind, OutputPlan> outputs = new EnumMap<>(OutputKind.class);
  private final Map<OutputKind, List<ResultColumn>> columns = new EnumMap<>(OutputKind.class);

  private final Set<OutputKind> unwritten = EnumSet.noneOf(OutputKind.class);
  private Output resultOptions = Output.to("-");

  /**
   * Plans the rows of the result in which a left row stands beside a partner, if it has any such.
   */
  private final @Nullable TemplatePlanner besidePartners;

  JoinEncoder(JoinNode join, List<ListPlan> lists) {
    this.join = join;
    this.lists = lists;
    besidePartners =
        join.emit()
            .<Optional<TemplatePlanner>>match(
                sideBySide -> Optional.of(templates),
                totals -> Optional.of(templates.withOnly(Side.LEFT)),
                diff -> Optional.empty(),
                patch -> Optional.empty())
            .orElse(null);
  }

  /**
   * Sends a port's rows to an output.
   *
   * @param onlyCounts whether they are counted and not written
   */
  void write(WriteNode write, TableSchema schema, boolean onlyCounts) {
    OutputKind kind = write.from().rows().kind();
    OutputPlan output = write.to().plan(schema);
    outputs.put(kind, output);
    if (write.computed().isPresent()) {
      sinks.put(kind, computedSink(write, output.rowSink(), onlyCounts));
      columns.put(kind, write.from().carried());
      return;
    }
    sinks.put(kind, output.rowSink());
    columns.put(kind, write.columns());
    resultOptions = kind == OutputKind.RESULT ? write.to().options() : resultOptions;
    if (onlyCounts) {
      unwritten.add(kind);
    }
  }

  private static ComputedSink computedSink(WriteNode write, RowSink output, boolean onlyCounts) {
    ResultProgram program = write.computed().orElseThrow().program();
    TemplatePlanner own = new TemplatePlanner();
    own.number(Side.LEFT, program.operands().cell());
    if (onlyCounts) {
      return new ComputedSink(program, own.cells(Side.LEFT), null);
    }
    RowTemplate template = own.template(write.columns(), TemplatePlanner.Present.BOTH, output);
    return new ComputedSink(
        program,
        own.cells(Side.LEFT),
        new ComputedSink.Output(output, template, own.cells(Side.RIGHT)));
  }

  /**
   * Sends a port's rows to a later join, as records of just the cells that it needs.
   *
   * @param wanted the layout in which that join reads them
   * @param profiled whether that join profiles its keys
   */
  void handOn(Port port, RowLayout wanted, boolean profiled) {
    List<ResultColumn> shown = port.carried();
    List<Integer> keys = wanted.key().columns();
    ResultColumn first = shown.get(keys.get(0));
    // A key of one column from one input needs no origin or length. A profile, however, expects
    // each value with its origin.
    RowLayout.Cell key =
        keys.size() == 1 && first.input() != ResultColumn.NONE && !profiled
            ? new RowLayout.Cell(
                keys,
                wanted.key().forms(),
                new ValueCellEncoder(wanted.key().origin(first.input(), first.type())))
            : wanted.keyValues();
    Set<RowLayout.Cell> cells = new LinkedHashSet<>(List.of(key));
    cells.addAll(wanted.cells());
    sinks.put(port.rows().kind(), Formats.intermediate(List.copyOf(cells)));
    columns.put(port.rows().kind(), shown);
  }

  /**
   * Builds the encoded join. Call it after {@link #write} or {@link #handOn} for every port that is
   * used.
   */
  EncodedJoin finish(boolean recordsKeys, boolean tracesRows) {
    if (join.cascade().isPresent()) {
      return new CascadeEncoder(join, this, templates, tracesRows).finish(recordsKeys);
    }
    // The result's cells come first, since a key that lies in a row's first cell is not stored
    // again.
    OutputTemplates written = outputTemplates(null, resultSink());
    Emitter emitter =
        join.emit()
            .match(
                sideBySide -> new SideBySideEmitter(join.number()),
                totals -> new SideBySideEmitter(join.number()),
                diff ->
                    new DiffEncoder(join, diff.compared(), templates)
                        .rule(
                            diff.compared().writesWholeRows(),
                            resultOptions,
                            columnsOf(OutputKind.RESULT).size(),
                            resultSink()),
                patch -> new PatchEncoder(join, patch, templates).rule(columns, sinks));
    List<ListSpec> listed = lists(null, true);
    MatchEncoder match = new MatchEncoder(join, templates);
    JoinCondition condition = match.condition(cellsOfTotals(), true, recordsKeys);
    return new EncodedJoin(
        condition,
        written,
        emitter,
        writtenSinks(),
        outputs,
        match.recordedKeys(),
        listed,
        Optional.empty());
  }

  /**
   * Returns the templates for the rows of the pass of this name, whose result goes to this sink.
   */
  OutputTemplates outputTemplates(@Nullable String pass, RowSink result) {
    Function<TemplatePlanner.Present, @Nullable RowTemplate> ofResult =
        present ->
            besidePartners == null
                ? null
                : besidePartners
                    .inPass(pass)
                    .template(columnsOf(OutputKind.RESULT), present, result);
    return new OutputTemplates(
        JoinKinds.emitsPairs(join.emit().how())
            ? ofResult.apply(TemplatePlanner.Present.BOTH)
            : null,
        templatesOf(Side.LEFT, ofResult),
        templatesOf(Side.RIGHT, ofResult),
        columnsOf(OutputKind.RESULT).stream()
            .map(column -> column.left() != ResultColumn.NONE)
            .toList());
  }

  /**
   * Returns how the pass of this name lists its rows for reports. Only the last has unmatched ones.
   */
  List<ListSpec> lists(@Nullable String pass, boolean isLast) {
    ListEncoder encoder =
        new ListEncoder(
            join, templates, (besidePartners == null ? templates : besidePartners).inPass(pass));
    return lists.stream().map(list -> encoder.spec(list, isLast)).toList();
  }

  List<RowLayout.Cell> cellsOfTotals() {
    return besidePartners == null ? List.of() : besidePartners.cells(Side.RIGHT);
  }

  /** Returns where each kind of row goes, unless it is only counted. */
  Map<OutputKind, RowSink> writtenSinks() {
    Map<OutputKind, RowSink> written = new EnumMap<>(sinks);
    written.keySet().removeAll(unwritten);
    return written;
  }

  Map<OutputKind, OutputPlan> outputs() {
    return outputs;
  }

  List<ResultColumn> columnsOf(OutputKind kind) {
    return requireNonNull(columns.get(kind));
  }

  RowSink resultSink() {
    return requireNonNull(sinks.get(OutputKind.RESULT));
  }

  private OutputTemplates.OneSide templatesOf(
      Side side, Function<TemplatePlanner.Present, @Nullable RowTemplate> ofResult) {
    TemplatePlanner.Present alone =
        side == Side.LEFT ? TemplatePlanner.Present.LEFT_ONLY : TemplatePlanner.Present.RIGHT_ONLY;
    RowSink unmatched = sinks.get(OutputKind.unmatched(side));
    return new OutputTemplates.OneSide(
        JoinKinds.emitsAlone(join.emit().how(), side, true)
            ? ofResult.apply(TemplatePlanner.Present.BOTH)
            : null,
        JoinKinds.emitsAlone(join.emit().how(), side, false) ? ofResult.apply(alone) : null,
        unmatched == null
            ? null
            : templates.template(columnsOf(OutputKind.unmatched(side)), alone, unmatched),
        numbers(side, join.sums().cells(side)));
  }

  private List<Integer> numbers(Side side, List<RowLayout.Cell> cells) {
    return cells.stream().map(cell -> templates.number(side, cell)).toList();
  }
}
