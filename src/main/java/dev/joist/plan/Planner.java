package dev.joist.plan;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.joist.compute.ComputedSink;
import dev.joist.grouping.JoinKinds;
import dev.joist.job.Side;
import dev.joist.kernel.join.OutputKind;
import dev.joist.kernel.key.RowLayout;
import dev.joist.logical.JoinNode;
import dev.joist.logical.LogicalPlan;
import dev.joist.logical.MeasuredColumns;
import dev.joist.logical.Node;
import dev.joist.logical.Port;
import dev.joist.logical.ScanNode;
import dev.joist.output.ReportForm;
import dev.joist.physical.Decision;
import dev.joist.physical.JoinDistribution;
import dev.joist.physical.JoinPlan;
import dev.joist.physical.ListPlan;
import dev.joist.physical.Plan;
import dev.joist.physical.ScanPlan;
import dev.joist.physical.Splitting;
import dev.joist.plan.rules.AppendRule;
import dev.joist.plan.rules.BoundaryRule;
import dev.joist.plan.rules.ColumnPruningRule;
import dev.joist.plan.rules.FusionRule;
import dev.joist.plan.rules.JoinFacts;
import dev.joist.plan.rules.KeyProfileRule;
import dev.joist.plan.rules.SharedUnpackingRule;
import dev.joist.plan.rules.SideSize;
import dev.joist.plan.rules.SkippingRule;
import dev.joist.resources.Workers;
import dev.joist.source.spi.Source;
import dev.joist.table.RowSink;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Turns a logical plan into a physical one. It settles the bytes of the rows once, and then applies
 * the rules, as often as a run needs a new plan.
 */
public final class Planner {
  private static final int SHORT_TASKS_PER_TASK = 4;

  private final OpenedJob opened;
  private final LogicalPlan logical;
  private final Workers workers;
  private final boolean tracesRows;
  private final Map<Integer, EncodedJoin> encoded = new HashMap<>();
  private final List<SideSize> inputSizes = new ArrayList<>();
  private final List<ListPlan> lists;

  public Planner(OpenedJob opened, LogicalPlan logical) throws IOException {
    this(opened, logical, false);
  }

  private Planner(OpenedJob opened, LogicalPlan logical, boolean tracesRows) throws IOException {
    this.tracesRows = tracesRows;
    this.opened = opened;
    this.logical = logical;
    workers = opened.workers();
    MeasuredColumns measured = new MeasuredColumns(logical);
    lists =
        logical.lists().stream()
            .map(each -> ListEncoder.plan(logical.joins().get(each.join()), each, measured))
            .toList();
    // Encode from the last join to the first, so that each join's projection has only the columns
    // that later ones use.
    for (int number = logical.joins().size() - 1; number >= 0; number--) {
      encoded.put(number, encode(logical.joins().get(number), measured));
    }
    for (ScanNode scan : logical.scans()) {
      inputSizes.add(
          SideSize.ofInput(
              scan.source(),
              scan.ownAmong(layoutOf(logical.readerOf(scan)).columnsUsed()),
              workers));
    }
  }

  /**
   * Returns a planner whose rows carry their addresses into later passes, which only an error
   * needs.
   */
  public Planner tracingRows() throws IOException {
    return new Planner(opened, logical, true);
  }

  /**
   * Fetches the columns that the job uses of each input that {@link Source#awaitsFetch}, and
   * returns a planner that knows their real types and sizes.
   */
  public Planner withRowsFetched() throws IOException {
    if (opened.sources().stream().noneMatch(Source::awaitsFetch)) {
      return this;
    }
    // The rules may still refuse the request, and that should cost no fetch.
    plan(Setbacks.NONE);
    List<Source> sources = new ArrayList<>(opened.sources());
    for (ScanNode scan : logical.scans()) {
      sources.set(
          scan.number(),
          scan.source().fetch(scan.ownAmong(layoutOf(logical.readerOf(scan)).columnsUsed())));
    }
    return opened.withSources(sources).planner();
  }

  private EncodedJoin encode(JoinNode join, MeasuredColumns measured) {
    JoinEncoder encoder =
        new JoinEncoder(
            join, lists.stream().filter(list -> list.lists().join() == join.number()).toList());
    for (Port.Rows rows : Port.Rows.values()) {
      Port port = join.port(rows);
      logical
          .writeOf(port)
          .ifPresent(
              write ->
                  encoder.write(write, measured.schemaOf(write), opened.goal() == Plan.Goal.CHECK));
      logical
          .readerOf(port)
          .ifPresent(
              reader ->
                  encoder.handOn(
                      port,
                      layoutOf(reader),
                      profiling(reader.join(), new ArrayList<>()) != JoinPlan.Profiling.NONE));
    }
    return encoder.finish(
        profiling(join, new ArrayList<>()) == JoinPlan.Profiling.BESIDE_JOIN, tracesRows);
  }

  private EncodedJoin encoded(JoinNode join) {
    return requireNonNull(encoded.get(join.number()));
  }

  private RowLayout layoutOf(LogicalPlan.Reader reader) {
    return encoded(reader.join()).condition().layout(reader.side());
  }

  private JoinPlan.Profiling profiling(JoinNode join, List<Decision> log) {
    return KeyProfileRule.apply(
        join,
        opened.goal(),
        ReportForm.PAGE.isWanted(opened.job()),
        logical
            .writeOf(join.port(Port.Rows.RESULT))
            .filter(write -> write.computed().isEmpty() && logical.listsOf(join).isEmpty())
            .isPresent(),
        log);
  }

  /** Returns the best plan that avoids what has proved impossible. */
  public Plan plan(Setbacks setbacks) {
    List<JoinPlan> joins = logical.joins().stream().map(join -> plan(join, setbacks)).toList();
    List<Decision> decisions = new ArrayList<>();
    List<List<JoinPlan>> fused =
        FusionRule.apply(joins, workers, setbacks.fusedTablesTooLarge(), decisions);
    Optional<Plan.AppendedResult> appended =
        new AppendRule(workers, opened.folders(), opened.job().splitSize())
            .apply(opened.goal(), fused, decisions);
    List<Plan.Fusion> fusions = new ArrayList<>();
    for (List<JoinPlan> together : fused) {
      boolean takesTurns =
          appended.isPresent()
              && fusions.size() == fused.size() - 1
              && together.get(0).spec().distribution() instanceof JoinDistribution.Broadcast;
      fusions.add(
          new Plan.Fusion(
              together,
              takesTurns ? OptionalLong.of(workers.turnTaskBytes()) : OptionalLong.empty()));
    }
    boolean guesses = BoundaryRule.apply(workers, setbacks.wrongGuess(), decisions);
    return new Plan(
        opened.job(),
        opened.goal(),
        workers,
        logical.scans().stream().map(scan -> plan(scan, joins, fusions, guesses)).toList(),
        joins,
        List.copyOf(fusions),
        appended,
        guesses,
        List.copyOf(decisions),
        setbacks.badRows(),
        lists,
        opened.outputs(),
        opened.folders());
  }

  private JoinPlan plan(JoinNode join, Setbacks setbacks) {
    EncodedJoin bytes = encoded(join);
    Map<OutputKind, RowSink> sinks =
        bytes.later().map(EncodedJoin.Later::sinks).orElse(bytes.sinks());
    JoinFacts facts =
        new JoinFacts(
            join.strategy(),
            bytes.condition().needs(),
            join.hasKey(),
            sizeOf(join.side(Side.LEFT).from()),
            sizeOf(join.side(Side.RIGHT).from()),
            orderWanted(join),
            JoinFacts.Stage.WHOLE,
            JoinKinds.emitsAlone(join.emit().how(), Side.RIGHT, false)
                || sinks.containsKey(OutputKind.RIGHT_UNMATCHED)
                || !bytes.lists().isEmpty(),
            logical.joins().size() == 1,
            workers);
    // What a filter keeps is known only once all rows have been through it.
    long maxRows =
        sinks.get(OutputKind.RESULT) instanceof ComputedSink computed && computed.filters()
            ? Long.MAX_VALUE
            : join.expectations().maxOutputRows();
    ReviewPlan review =
        ReviewPlan.of(join, opened.outputs().review(join.number()), logical.listsOf(join));
    return new JoinPlanner(join, bytes, review, facts, maxRows, setbacks)
        .plan(log -> profiling(join, log));
  }

  private SideSize sizeOf(Node node) {
    if (!(node instanceof Port port)) {
      return inputSizes.get(((ScanNode) node).number());
    }
    return SideSize.ofPort(
        port.name(),
        port.rows().sides().stream().map(side -> sizeOf(port.join().side(side).from())).toList());
  }

  /**
   * Returns why the rows that a join hands on must be in order, or null if nothing depends on it.
   * Their order is what gives them their ids in a later join.
   */
  private @Nullable String orderWanted(JoinNode join) {
    if (opened.goal() == Plan.Goal.JOIN && opened.job().output().keepOrder()) {
      return "the job asks for it";
    }
    for (Port.Rows rows : Port.Rows.values()) {
      LogicalPlan.Reader reader = logical.readerOf(join.port(rows)).orElse(null);
      if (reader == null) {
        continue;
      }
      // On the right, the order also breaks the ties of a range join, whatever the selection.
      if (reader.side() == Side.RIGHT
          || reader.join().passes().stream()
              .anyMatch(pass -> pass.selection().dependsOnOrderOf(reader.side()))) {
        return "step " + (reader.join().number() + 1) + " chooses among these rows by their order";
      }
      String later = orderWanted(reader.join());
      if (later != null) {
        return later;
      }
    }
    return null;
  }

  private ScanPlan plan(
      ScanNode scan, List<JoinPlan> joins, List<Plan.Fusion> fusions, boolean guesses) {
    LogicalPlan.Reader reader = logical.readerOf(scan);
    long bytes = scan.source().size().dataBytes();
    long taskBytes = workers.blockTaskBytes(bytes);
    boolean probesInPlace = false;
    for (Plan.Fusion fusion : fusions) {
      if (fusion.first().number() == reader.join().number()
          && fusion.first().spec().distribution().probesInPlace(reader.side())) {
        probesInPlace = true;
        taskBytes =
            Math.min(fusion.turnTaskBytes().orElse(Long.MAX_VALUE), workers.probeTaskBytes(bytes));
      }
    }
    // Each of three passes waits for the last task of the one before.
    if (joins.get(reader.join().number()).spec().fingerprinting() != null) {
      taskBytes /= SHORT_TASKS_PER_TASK;
    }
    // Each task gives a partial result for every key that it meets, so the fewer the better.
    if (reader.side() == Side.RIGHT
        && joins.get(reader.join().number()).spec().combining() != null
        && workers.runsTasksOnce()) {
      taskBytes = Math.max(taskBytes, bytes / workers.parallelism() + 1);
    }

    RowLayout layout = layoutOf(reader);
    List<Decision> decisions = new ArrayList<>(List.of(ColumnPruningRule.describe(scan, layout)));
    SkippingRule.describe(scan, decisions);
    Long askedBytes = opened.job().splitSize();
    long sharedBytes = SharedUnpackingRule.splitBytes(workers);
    if (SharedUnpackingRule.apply(
        scan.source(),
        requireNonNullElse(askedBytes, sharedBytes),
        probesInPlace,
        guesses,
        workers,
        decisions)) {
      return new ScanPlan(
          scan, layout, sharedBytes, askedBytes, Splitting.SHARED, List.copyOf(decisions));
    }
    // The tasks of a cluster are small enough to be sampled as they are.
    boolean isSampled =
        joins.get(reader.join().number()).spec().distribution() instanceof JoinDistribution.ByValue
            && workers.runsTasksOnce();
    Splitting splitting = isSampled ? Splitting.FOR_SAMPLING : Splitting.ONE_FOR_EACH_TASK;
    return new ScanPlan(scan, layout, taskBytes, askedBytes, splitting, List.copyOf(decisions));
  }
}
