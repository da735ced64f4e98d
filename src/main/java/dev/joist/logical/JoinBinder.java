package dev.joist.logical;

import static java.util.Objects.requireNonNull;

import dev.joist.compute.PairProgram;
import dev.joist.compute.reduce.Aggregation;
import dev.joist.compute.reduce.Preference;
import dev.joist.compute.reduce.ReductionProgram;
import dev.joist.job.How;
import dev.joist.job.Job;
import dev.joist.job.Side;
import dev.joist.job.Step;
import dev.joist.kernel.join.JoinAlgorithm;
import dev.joist.kernel.join.Selection;
import dev.joist.kernel.key.CurrencyEncoder;
import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.settle.Grouping;
import dev.joist.kernel.similar.Decisions;
import dev.joist.logical.match.ComparedColumns;
import dev.joist.logical.match.Similar;
import dev.joist.output.ReviewFiles;
import dev.joist.report.Rule;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Binds the steps of one job to the nodes that they read. Every name and type is checked here. */
public final class JoinBinder {
  private final List<Passes> steps;
  private final List<KeyRule.Conventions> usualConventions;
  private final Set<String> inputNames = new HashSet<>();
  private final JobFormulas formulas;

  /** Whether a report needs totals, even of a step that asks for none. */
  private final boolean wantsTotals;

  private final List<ScanNode> scans;

  /** Those of each step. */
  private final List<List<ReviewFiles.Decided>> decisions;

  JoinBinder(
      List<Passes> steps,
      JobFormulas formulas,
      boolean wantsTotals,
      List<ScanNode> scans,
      List<List<ReviewFiles.Decided>> decisions) {
    this.decisions = decisions;
    this.wantsTotals = wantsTotals;
    this.formulas = formulas;
    this.steps = steps;
    this.scans = scans;
    usualConventions = KeyRule.conventionsOf(scans.stream().map(ScanNode::input).toList());
    scans.get(0).columns().forEach(column -> inputNames.add(column.name()));
    for (int step = 0; step < steps.size(); step++) {
      JoinRequest request = steps.get(step).first();
      // A diff finds its columns by name, so the joins before it must be free to use the same
      // names.
      if (!request.isDiff() && request.aggregates().isEmpty()) {
        JoinSide right = request.side(Side.RIGHT, scans.get(step + 1));
        JoinSide left = step == 0 ? request.side(Side.LEFT, scans.get(0)) : right;
        ResultColumns.added(new JoinSides(left, right), steps.get(step))
            .forEach(column -> inputNames.add(column.name()));
      }
    }
  }

  /** Returns the job's inputs, in order. */
  public List<ScanNode> scans() {
    return scans;
  }

  /** Returns the join that the step of this number makes of two nodes. */
  public JoinNode join(int number, Node left, Node right) throws IOException {
    Passes passes = steps.get(number);
    JoinRequest request = passes.first();
    Step step = passes.step();
    JoinSides sides = new JoinSides(request.side(Side.LEFT, left), request.side(Side.RIGHT, right));
    List<KeyRule.Conventions> conventions = usualConventions;
    if (!request.isDiff()) {
      KeyCleaning.checkNames(sides, request.step());
    }
    Optional<ReductionProgram> reduction = reduction(request, sides);
    Emit emit;
    if (request.isDiff()) {
      DiffColumns columns = new DiffColumns(step, sides, conventions);
      emit = new Emit.Diff(columns, step.requireSame());
      sides = columns.sides();
      conventions =
          columns.isKeyless()
              ? conventions.stream().map(KeyRule.Conventions::withBlanksAsValues).toList()
              : conventions;
    } else if (request.purpose() == Job.Purpose.APPLY) {
      emit = patch(request, sides, reduction.orElseThrow());
    } else {
      emit =
          reduction.orElse(null) instanceof Aggregation totals
              ? new Emit.Totals(
                  step.how(), ResultColumns.withTotals(sides, step, inputNames, totals))
              : new Emit.SideBySide(step.how(), ResultColumns.of(sides, passes, inputNames));
    }
    Shared shared =
        new Shared(
            number,
            step,
            emit,
            new Sums(
                step.sum().isEmpty() && wantsTotals ? passes.groupedAmounts() : step.sum(),
                !step.sum().isEmpty(),
                sides,
                conventions),
            conventions);
    List<JoinNode> later = new ArrayList<>();
    for (JoinRequest pass : passes.all().subList(1, passes.all().size())) {
      JoinSides own = new JoinSides(pass.side(Side.LEFT, left), pass.side(Side.RIGHT, right));
      KeyCleaning.checkNames(own, pass.step());
      later.add(pass(shared, pass, own, reduction(pass, own), Optional.empty()));
    }
    boolean isCascade = !passes.names().isEmpty() || passes.formGroups() || sides.haveKeyLists();
    return pass(
        shared,
        request,
        sides,
        reduction,
        isCascade
            ? Optional.of(new Cascade(List.copyOf(later), passes.names(), formulas.maxFaults()))
            : Optional.empty());
  }

  /**
   * Returns the columns in which a report lists the rows that matched: all of both sides', unless
   * the join only filters its left.
   */
  List<ResultColumn> listedPairs(JoinNode join) {
    Passes passes = steps.get(join.number());
    Step step = passes.step().withKeepRightKeys(true).withHow(How.INNER);
    return ResultColumns.of(
            join.sides(), new Passes(step, passes.all(), passes.names()), inputNames)
        .stream()
        .filter(column -> column.filler() != ResultColumn.Filler.INDICATOR)
        .toList();
  }

  /** What all the passes of one join have in common. */
  private record Shared(
      int number, Step step, Emit emit, Sums sums, List<KeyRule.Conventions> conventions) {}

  private JoinNode pass(
      Shared join,
      JoinRequest request,
      JoinSides sides,
      Optional<ReductionProgram> reduction,
      Optional<Cascade> cascade)
      throws IOException {
    JoinKeys keys = new JoinKeys(request.step(), sides, join.conventions());
    Optional<Grouping> grouping =
        request.group().map(group -> group.bind(sides, join.conventions()));
    Map<Side, MatchedValues> values = values(join, request, sides, keys, grouping);
    return new JoinNode(
        join.number(),
        sides,
        values,
        request.candidates(),
        residual(request, sides),
        request.selection(),
        reduction,
        GroupAlgorithms.of(request, grouping, keys::lists)
            .or(() -> byLikeness(join.number(), request, sides))
            .orElseGet(() -> algorithm(request, reduction, requireNonNull(values.get(Side.RIGHT)))),
        grouping,
        new Rule(
            RuleText.of(request, sides),
            RuleWords.of(request, sides),
            grouping.isPresent() || request.step().pair(),
            grouping.isPresent(),
            request.selection().pairsOf(2) == 2),
        cascade,
        join.emit(),
        join.sums(),
        Expectations.of(join.step()),
        join.step().strategy());
  }

  /** Decisions are about the rows that the last pass would leave for review. */
  private Optional<JoinAlgorithm> byLikeness(int number, JoinRequest request, JoinSides sides) {
    if (!(request.candidates() instanceof Similar similar)) {
      return Optional.empty();
    }
    List<JoinRequest> passes = steps.get(number).all();
    DecisionRows rows =
        new DecisionRows(
            sides.left().keyNames(),
            sides.left().namesOf(similar.lefts()),
            sides.right().namesOf(similar.rights()));
    boolean hasConditions = similar.near().isPresent() || !request.conditions().isEmpty();
    return Optional.of(
        similar.algorithm(
            rows.lefts(),
            request.equals(passes.get(passes.size() - 1))
                ? rows.of(decisions.get(number), hasConditions)
                : Decisions.NONE));
  }

  /**
   * A change has most of its base's columns, and is chosen before it meets its row. So a name means
   * the change's.
   */
  private PairScope scope(JoinRequest request, JoinSides sides) {
    return new PairScope(
        sides,
        request.purpose() == Job.Purpose.APPLY ? List.of(Side.RIGHT) : List.of(Side.values()),
        formulas,
        request.step());
  }

  private Emit patch(JoinRequest request, JoinSides sides, ReductionProgram choice) {
    PairScope scope = scope(request, sides);
    request.deletion().forEach(scope::addCondition);
    PairProgram deletion = scope.build();
    Set<Integer> mentioned = new HashSet<>(deletion.right().cell().columns());
    mentioned.addAll(choice.pairs().right().cell().columns());
    return new Emit.Patch(
        new PatchColumns(request.step(), sides, mentioned, usualConventions),
        request.deletion().isEmpty() ? Optional.empty() : Optional.of(deletion),
        formulas.maxFaults());
  }

  private Optional<ReductionProgram> reduction(JoinRequest request, JoinSides sides) {
    if (!(request.selection() instanceof Selection.Reduced reduced)) {
      return Optional.empty();
    }
    Reductions reductions = new Reductions(scope(request, sides), request.step());
    int input = sides.right().from().scans().get(0).number();
    return Optional.of(
        reduced.ranks()
            ? reductions.preference(request.preference())
            : reductions.aggregation(
                request.aggregates(), type -> KeyRule.origin(usualConventions, input, type)));
  }

  /**
   * A key's rows can be reduced once only if nothing depends on the left row, as a check of
   * currencies does.
   */
  private static JoinAlgorithm algorithm(
      JoinRequest request, Optional<ReductionProgram> reduction, MatchedValues right) {
    return reduction
        .filter(program -> !program.readsLeft() && request.conditions().isEmpty())
        .filter(
            program ->
                program instanceof Preference
                    || right.checked().stream()
                        .noneMatch(cell -> cell.encoder() instanceof CurrencyEncoder))
        .map(
            program -> request.candidates().reducingRight(request.selection(), program.slotBytes()))
        .orElseGet(request::algorithm);
  }

  private Optional<PairProgram> residual(JoinRequest request, JoinSides sides) {
    if (request.conditions().isEmpty()) {
      return Optional.empty();
    }
    PairScope scope = scope(request, sides);
    request.conditions().forEach(scope::addCondition);
    return Optional.of(scope.build());
  }

  private Map<Side, MatchedValues> values(
      Shared join, JoinRequest request, JoinSides sides, JoinKeys keys, Optional<Grouping> grouping)
      throws IOException {
    List<KeyRule.Conventions> conventions = join.conventions();
    List<ComparedCells> compared = new ArrayList<>();
    for (ComparedColumns columns : request.candidates().compared()) {
      compared.add(new ComparedCells(request.step(), columns, sides, conventions));
    }
    Map<Side, MatchedValues> values = new EnumMap<>(Side.class);
    for (Side side : Side.values()) {
      List<RowLayout.Cell> checked = new ArrayList<>(keys.checks(side));
      checked.addAll(keys.lists(side));
      grouping.ifPresent(amounts -> checked.add(amounts.amount(side)));
      if (join.emit() instanceof Emit.Diff diff) {
        checked.addAll(diff.compared().checks(side));
      }
      checked.addAll(
          CurrencyColumns.cells(join.number(), request, sides, join.emit(), conventions, side));
      values.put(
          side,
          new MatchedValues(
              sides.side(side).keys().isEmpty() ? compared.get(0).label(side) : keys.rule(side),
              compared.stream().map(each -> each.cell(side)).toList(),
              checked));
    }
    return values;
  }
}
