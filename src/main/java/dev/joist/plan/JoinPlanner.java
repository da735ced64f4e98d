package dev.joist.plan;

import static java.util.Objects.requireNonNull;

import dev.joist.format.Formats;
import dev.joist.grouping.JoinKinds;
import dev.joist.job.Job;
import dev.joist.job.Side;
import dev.joist.job.Step;
import dev.joist.kernel.join.HashAlgorithm;
import dev.joist.kernel.join.JoinAlgorithm;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.OutputKind;
import dev.joist.kernel.join.OutputTemplates;
import dev.joist.kernel.join.Selection;
import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.reconcile.BandAlgorithm;
import dev.joist.kernel.reconcile.DiffRule;
import dev.joist.kernel.reconcile.PairAlgorithm;
import dev.joist.kernel.reconcile.SideBySideEmitter;
import dev.joist.kernel.row.RowTemplate;
import dev.joist.kernel.row.ValueCellEncoder;
import dev.joist.kernel.sweep.RangeAlgorithm;
import dev.joist.kernel.type.ColumnType;
import dev.joist.logical.ResultColumn;
import dev.joist.logical.TableColumn;
import dev.joist.output.OutputPlan;
import dev.joist.output.OutputRequest;
import dev.joist.physical.Decision;
import dev.joist.physical.JoinSpec;
import dev.joist.physical.KeyRecording;
import dev.joist.plan.rules.DistributionRules;
import dev.joist.plan.rules.JoinFacts;
import dev.joist.plan.rules.SideSize;
import dev.joist.resources.Workers;
import dev.joist.source.InputPlan;
import dev.joist.source.RowsSize;
import dev.joist.table.IntermediateSink;
import dev.joist.table.RowSink;
import dev.joist.table.TableSchema;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Plans the joins of a chain from the last to the first, so that each carries only what is used.
 */
final class JoinPlanner {
  private final Job job;
  private final Plan.Goal goal;
  private final List<InputPlan> inputs;
  private final Workers workers;
  private final List<Map<OutputKind, OutputRequest>> requests;
  private final List<JoinSides> schemas;
  private final List<KeyRule.Conventions> conventions;
  private final @Nullable DiffColumns diff;
  private final MeasuredColumns measured;

  /** A planner for a job whose joins publish these outputs. */
  JoinPlanner(
      Job job,
      Plan.Goal goal,
      List<InputPlan> inputs,
      Workers workers,
      List<Map<OutputKind, OutputRequest>> requests) {
    this.job = job;
    this.goal = goal;
    this.inputs = inputs;
    this.workers = workers;
    this.requests = requests;
    List<JoinSides> joined = new JoinSchemas(inputs, job.steps()).joins();
    Step first = job.steps().get(0);
    diff = job.isDiff() ? new DiffColumns(first, inputs, joined.get(0)) : null;
    schemas = diff == null ? joined : List.of(diff.schema());
    KeyCleaning.checkExtracts(job, schemas);
    List<KeyRule.Conventions> usual = KeyRule.conventionsOf(job.inputs());
    conventions =
        diff != null && first.leftOn().isEmpty()
            ? usual.stream().map(KeyRule.Conventions::withBlanksAsValues).toList()
            : usual;
    measured = new MeasuredColumns(job, inputs, schemas, diff);
  }

  List<JoinPlan> plan() throws IOException {
    int last = schemas.size() - 1;
    Deque<OneJoin> joins = new ArrayDeque<>();
    joins.add(
        new OneJoin(last, JoinSchemas.written(schemas.get(last).result(), job.output()), null));
    for (int number = last - 1; number >= 0; number--) {
      RowLayout next = joins.getFirst().condition.left();
      Set<RowLayout.Cell> cells =
          new LinkedHashSet<>(
              List.of(keyCell(next, joins.getFirst().step, schemas.get(number).result())));
      cells.addAll(next.cells());
      joins.addFirst(
          new OneJoin(
              number, schemas.get(number).result(), Formats.intermediate(List.copyOf(cells))));
    }
    List<RowsSize> sizes = new ArrayList<>();
    sizes.add(inputs.get(0).rowsSize(joins.getFirst().condition.left().columnsUsed(), workers));
    for (OneJoin join : joins) {
      sizes.add(inputs.get(sizes.size()).rowsSize(join.condition.right().columnsUsed(), workers));
    }
    return joins.stream().map(join -> join.plan(sizes)).toList();
  }

  /** Returns the cell in which a result carries the key of the next join. */
  private RowLayout.Cell keyCell(RowLayout next, Step step, List<ResultColumn> result) {
    List<Integer> columns = next.key().columns();
    int input = result.get(columns.get(0)).input();
    // A profile reads the values themselves.
    return columns.size() == 1 && input != ResultColumn.NONE && !Plan.profilesKeys(job, goal, step)
        ? new RowLayout.Cell(
            columns,
            next.key().forms(),
            new ValueCellEncoder(next.key().origin(input, result.get(columns.get(0)).type())))
        : next.keyValues();
  }

  private final class OneJoin {
    private final int number;
    private final Step step;
    private final JoinSides schema;
    private final List<ResultColumn> wanted;
    private final TemplatePlanner templates;
    private final Map<OutputKind, OutputPlan> outputs = new EnumMap<>(OutputKind.class);
    private final Map<OutputKind, RowSink> sinks = new EnumMap<>(OutputKind.class);

    private final Map<Side, KeyRecording> recordedKeys = new EnumMap<>(Side.class);
    private final OutputTemplates written;
    private final JoinKeys keys;
    private final JoinCondition condition;
    private final List<Comparison> comparisons;
    private final List<ComparedCells> compared = new ArrayList<>();
    private final Sums sums;
    private final @Nullable DiffRule diffRule;

    /**
     * A join whose result has these columns.
     *
     * @param toNextJoin what takes its result, unless it is the last
     */
    OneJoin(int number, List<ResultColumn> wanted, @Nullable IntermediateSink toNextJoin)
        throws IOException {
      this.number = number;
      this.wanted = wanted;
      step = diff == null ? job.steps().get(number) : DiffColumns.asJoin(job.steps().get(0));
      schema = schemas.get(number);
      templates = new TemplatePlanner();
      keys = new JoinKeys(step, schema, conventions);
      comparisons = Comparison.all(step);
      for (Comparison comparison : comparisons) {
        compared.add(
            new ComparedCells(
                step,
                comparison,
                compared.size(),
                schema,
                conventions,
                inputs.get(number + 1),
                number + 1));
      }
      sums =
          new Sums(
              step,
              this::wholeSchema,
              side -> isEarlierResult(side) ? "The result so far" : inputOf(side).describe(),
              conventions);
      requests
          .get(number)
          .forEach(
              (kind, request) ->
                  outputs.put(
                      kind,
                      request.plan(
                          schemaOf(kind).withMeasures(measured.of(number, kind, wanted)))));
      outputs.forEach((kind, output) -> sinks.put(kind, output.rowSink()));
      if (toNextJoin != null) {
        sinks.put(OutputKind.RESULT, toNextJoin);
      }
      // The templates come first, since they find the cells that the rows must carry.
      written =
          new OutputTemplates(
              resultIf(JoinKinds.emitsPairs(step.how()), TemplatePlanner.Present.BOTH),
              templatesOf(Side.LEFT),
              templatesOf(Side.RIGHT),
              wanted.stream().map(column -> column.left() != ResultColumn.NONE).toList());
      diffRule =
          diff == null
              ? null
              : diff.rule(job.output(), templates, requireNonNull(sinks.get(OutputKind.RESULT)));
      if (diff == null) {
        CurrencyColumns.addCells(number, step, schema, conventions, templates);
      }
      Selection selection =
          step.pair() || diff != null
              ? new Selection.OneToOne(!step.pair())
              : step.firstMatch() ? new Selection.First() : new Selection.All();
      JoinAlgorithm algorithm =
          !step.near().isEmpty()
              ? new BandAlgorithm(comparisons.stream().map(Comparison::distance).toList())
              : !compared.isEmpty()
                  ? new RangeAlgorithm(compared.get(0).order())
                  : selection instanceof Selection.OneToOne pairing
                      ? new PairAlgorithm(pairing)
                      : new HashAlgorithm(selection);
      condition =
          new JoinCondition(layoutOf(Side.LEFT), layoutOf(Side.RIGHT), selection, algorithm);
      // A check only counts the rows of its last join.
      if (goal == Plan.Goal.CHECK && toNextJoin == null) {
        sinks.remove(OutputKind.RESULT);
      }
    }

    private boolean isEarlierResult(Side side) {
      return side == Side.LEFT && number > 0;
    }

    private InputPlan inputOf(Side side) {
      return inputs.get(side == Side.LEFT ? 0 : number + 1);
    }

    /** Returns all the columns of a side, whether they are kept or not. */
    private TableSchema wholeSchema(Side side) {
      return isEarlierResult(side) ? schemaOf(OutputKind.LEFT_UNMATCHED) : inputOf(side).schema();
    }

    JoinPlan plan(List<RowsSize> inputSizes) {
      List<SideSize> sides = new ArrayList<>();
      for (InputPlan input : inputs) {
        sides.add(
            SideSize.ofInput(
                input.input().name(),
                inputSizes.get(sides.size()),
                input.isSmall(workers),
                input.size().exact()));
      }
      SideSize left =
          sides.subList(0, number + 1).stream()
              .reduce(
                  (one, other) -> SideSize.ofResult(one.name() + "+" + other.name(), one, other))
              .orElseThrow();
      JoinFacts facts =
          new JoinFacts(
              step.strategy(),
              condition.needs(),
              condition.hasKey(),
              left,
              sides.get(number + 1),
              goal == Plan.Goal.JOIN && job.output().keepOrder()
                  ? "--keep-order asks for it"
                  : null,
              JoinKinds.emitsAlone(step.how(), Side.RIGHT, false)
                  || step.unmatched(Side.RIGHT) != null,
              inputs.size() == 2,
              workers);
      List<Decision> decisions = new ArrayList<>();
      return new JoinPlan(
          step,
          new JoinSpec(
              number,
              condition,
              written,
              diffRule == null ? new SideBySideEmitter(number) : diffRule,
              sinks,
              step.maxOutputRows(),
              DistributionRules.apply(facts, false, decisions),
              facts.keyPartitioning(),
              recordedKeys),
          facts,
          decisions,
          left.name(),
          schema.left().keyNames(),
          schema.right().keyNames(),
          outputs,
          comparisons.isEmpty()
              ? null
              : step.near().isEmpty()
                  ? comparisons.get(0).describe(step)
                  : Comparison.describe(comparisons),
          sums,
          diff);
    }

    private TableSchema schemaOf(OutputKind kind) {
      Side side = kind == OutputKind.RIGHT_UNMATCHED ? Side.RIGHT : Side.LEFT;
      List<String> names =
          kind == OutputKind.RESULT
              ? wanted.stream().map(ResultColumn::name).toList()
              : schema.side(side).columns().stream().map(TableColumn::name).toList();
      List<ColumnType> types =
          kind == OutputKind.RESULT
              ? wanted.stream().map(ResultColumn::type).toList()
              : schema.side(side).columns().stream().map(TableColumn::type).toList();
      List<InputPlan> sources =
          inputs.subList(
              side == Side.RIGHT ? number + 1 : 0,
              kind == OutputKind.LEFT_UNMATCHED ? number + 1 : number + 2);
      return new TableSchema(
          names,
          types,
          (diff != null && kind == OutputKind.RESULT)
              || sources.stream().anyMatch(input -> input.schema().named()));
    }

    private @Nullable RowTemplate resultIf(boolean emitted, TemplatePlanner.Present present) {
      RowSink result = requireNonNull(sinks.get(OutputKind.RESULT));
      return emitted && diff == null ? templates.template(wanted, present, result) : null;
    }

    private OutputTemplates.OneSide templatesOf(Side side) {
      RowSink unmatched = sinks.get(OutputKind.unmatched(side));
      return new OutputTemplates.OneSide(
          resultIf(JoinKinds.emitsAlone(step.how(), side, true), TemplatePlanner.Present.BOTH),
          resultIf(
              JoinKinds.emitsAlone(step.how(), side, false),
              side == Side.LEFT
                  ? TemplatePlanner.Present.LEFT_ONLY
                  : TemplatePlanner.Present.RIGHT_ONLY),
          unmatched == null ? null : templates.alone(side, schema.side(side).columns(), unmatched),
          sums.cells(side).stream().map(cell -> templates.number(side, cell)).toList());
    }

    private void recordKeys(Side side) {
      boolean runs =
          goal == Plan.Goal.JOIN || number < schemas.size() - 1 || !Plan.keysCanCount(job, step);
      if (runs && Plan.profilesKeys(job, goal, step)) {
        RowLayout.Cell values = RowLayout.keyValues(keyOf(side));
        recordedKeys.put(
            side,
            new KeyRecording(
                number,
                side,
                templates.number(side, values),
                Formats.intermediate(List.of(values))));
      }
    }

    private KeyRule keyOf(Side side) {
      return schema.side(side).keys().isEmpty() ? compared.get(0).label(side) : keys.rule(side);
    }

    private RowLayout layoutOf(Side side) {
      List<Integer> comparedCells =
          compared.stream().map(each -> templates.number(side, each.cell(side))).toList();
      recordKeys(side);
      keys.checks(side).forEach(check -> templates.number(side, check));
      return new RowLayout(
          keyOf(side),
          templates.cells(side),
          !isEarlierResult(side) && inputOf(side).input().dropMissing(),
          RowLayout.Keys.ACTUAL,
          comparedCells);
    }
  }
}
