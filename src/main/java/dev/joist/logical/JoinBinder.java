package dev.joist.logical;

import dev.joist.compute.PairProgram;
import dev.joist.job.Side;
import dev.joist.job.Step;
import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.key.RowLayout;
import dev.joist.logical.match.ComparedColumns;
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
  private final List<JoinRequest> requests;
  private final List<KeyRule.Conventions> usualConventions;
  private final Set<String> inputNames = new HashSet<>();
  private final JobFormulas formulas;
  private final List<ScanNode> scans;

  JoinBinder(List<JoinRequest> requests, JobFormulas formulas, List<ScanNode> scans) {
    this.formulas = formulas;
    this.requests = requests;
    this.scans = scans;
    usualConventions = KeyRule.conventionsOf(scans.stream().map(ScanNode::input).toList());
    scans.get(0).columns().forEach(column -> inputNames.add(column.name()));
    for (int step = 0; step < requests.size(); step++) {
      JoinRequest request = requests.get(step);
      // A diff finds its columns by name, so the joins before it must be free to use the same
      // names.
      if (!request.isDiff()) {
        ResultColumns.added(request.side(Side.RIGHT, scans.get(step + 1)), request.step())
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
    JoinRequest request = requests.get(number);
    Step step = request.step();
    JoinSides sides = new JoinSides(request.side(Side.LEFT, left), request.side(Side.RIGHT, right));
    List<KeyRule.Conventions> conventions = usualConventions;
    Emit emit;
    if (request.isDiff()) {
      DiffColumns columns = new DiffColumns(step, sides, conventions);
      emit = new Emit.Diff(columns, step.requireSame());
      sides = columns.sides();
      conventions =
          columns.isKeyless()
              ? conventions.stream().map(KeyRule.Conventions::withBlanksAsValues).toList()
              : conventions;
    } else {
      KeyCleaning.checkNames(sides, step);
      emit = new Emit.SideBySide(step.how(), ResultColumns.of(sides, step, inputNames));
    }
    return new JoinNode(
        number,
        sides,
        values(number, sides, emit, conventions),
        request.candidates(),
        residual(request, sides),
        request.selection(),
        request.algorithm(),
        emit,
        new Sums(step, sides, conventions),
        Expectations.of(step),
        step.strategy());
  }

  private Optional<PairProgram> residual(JoinRequest request, JoinSides sides) {
    if (request.conditions().isEmpty()) {
      return Optional.empty();
    }
    PairScope scope = new PairScope(sides, formulas, request.step());
    request.conditions().forEach(scope::addCondition);
    return Optional.of(scope.build());
  }

  private Map<Side, MatchedValues> values(
      int number, JoinSides sides, Emit emit, List<KeyRule.Conventions> conventions)
      throws IOException {
    JoinRequest request = requests.get(number);
    JoinKeys keys = new JoinKeys(request.step(), sides, conventions);
    List<ComparedCells> compared = new ArrayList<>();
    for (ComparedColumns columns : request.candidates().compared()) {
      compared.add(new ComparedCells(request.step(), columns, sides, conventions));
    }
    Map<Side, MatchedValues> values = new EnumMap<>(Side.class);
    for (Side side : Side.values()) {
      List<RowLayout.Cell> checked = new ArrayList<>(keys.checks(side));
      if (emit instanceof Emit.Diff diff) {
        checked.addAll(diff.compared().checks(side));
      }
      checked.addAll(CurrencyColumns.cells(number, request, sides, emit, conventions, side));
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
