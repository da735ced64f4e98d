package dev.joist.plan;

import static java.util.Objects.requireNonNull;

import dev.joist.format.Formats;
import dev.joist.job.Side;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.OutputKind;
import dev.joist.kernel.pass.PassRole;
import dev.joist.kernel.row.RowTemplate;
import dev.joist.kernel.similar.LikeAlgorithm;
import dev.joist.kernel.sort.RowIds;
import dev.joist.logical.JoinNode;
import dev.joist.physical.CascadePlan;
import dev.joist.physical.Decision;
import dev.joist.physical.Fingerprinting;
import dev.joist.physical.JoinDistribution;
import dev.joist.physical.JoinPlan;
import dev.joist.physical.JoinSpec;
import dev.joist.plan.rules.ColumnForwardingRule;
import dev.joist.plan.rules.CombiningRule;
import dev.joist.plan.rules.DistributionRules;
import dev.joist.plan.rules.FingerprintRule;
import dev.joist.plan.rules.JoinFacts;
import dev.joist.plan.rules.RowOrderRule;
import dev.joist.table.RowSink;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Applies the rules to one join, and to each of its passes. */
final class JoinPlanner {
  private final JoinNode join;
  private final EncodedJoin bytes;
  private final ReviewPlan review;
  private final JoinFacts facts;
  private final long maxRows;
  private final Setbacks setbacks;
  private final List<Decision> decisions = new ArrayList<>();

  /** A planner of a join whose result is only counted once it has more than so many rows. */
  JoinPlanner(
      JoinNode join,
      EncodedJoin bytes,
      ReviewPlan review,
      JoinFacts facts,
      long maxRows,
      Setbacks setbacks) {
    this.review = review;
    this.join = join;
    this.bytes = bytes;
    this.facts = facts;
    this.maxRows = maxRows;
    this.setbacks = setbacks;
  }

  /** Returns the plan, given the rule that decides whether its keys are examined. */
  JoinPlan plan(Function<List<Decision>, JoinPlan.Profiling> profilingRule) {
    if (bytes.later().isEmpty()) {
      JoinSpec spec = spec(join, bytes, bytes.sinks(), facts, null, decisions);
      return new JoinPlan(
          join,
          spec,
          review.beside(bytes.outputs()),
          profilingRule.apply(decisions),
          List.copyOf(decisions),
          Optional.empty());
    }
    EncodedJoin.Later later = bytes.later().get();
    List<Decision> afterAll = new ArrayList<>();
    boolean sorts = !later.sinks().isEmpty() && RowOrderRule.applyAfterPasses(facts, afterAll);
    JoinSpec first = pass(0, bytes, sorts, decisions);
    List<JoinPlan> passes = new ArrayList<>();
    for (EncodedJoin encoded : later.passes()) {
      List<Decision> own = new ArrayList<>();
      JoinSpec spec = pass(passes.size() + 1, encoded, sorts, own);
      passes.add(
          new JoinPlan(
              join.passes().get(passes.size() + 1),
              spec,
              Map.of(),
              JoinPlan.Profiling.NONE,
              List.copyOf(own),
              Optional.empty()));
    }
    JoinPlan.Profiling profiling = profilingRule.apply(decisions);
    decisions.addAll(afterAll);
    CascadePlan cascade =
        new CascadePlan(
            List.copyOf(passes),
            requireNonNull(first.ids()),
            Formats.unsorted(OutputKind.UNSORTED),
            later
                .numbering()
                .map(
                    groups ->
                        new CascadePlan.Numbering(
                            groups.keepingIds(sorts),
                            first.writingTo(
                                Map.of(
                                    OutputKind.RESULT,
                                    sorts
                                        ? Formats.unsorted(OutputKind.UNSORTED)
                                        : requireNonNull(later.sinks().get(OutputKind.RESULT)))))),
            sorts ? Optional.of(first.writingTo(later.sinks())) : Optional.empty(),
            later.sinks());
    return new JoinPlan(
        join,
        first,
        review.beside(bytes.outputs()),
        profiling,
        List.copyOf(decisions),
        Optional.of(cascade));
  }

  private JoinSpec pass(int index, EncodedJoin encoded, boolean sorts, List<Decision> log) {
    JoinNode pass = join.passes().get(index);
    boolean isLast = index == join.passes().size() - 1;
    Map<OutputKind, RowSink> sinks = new EnumMap<>(OutputKind.class);
    encoded
        .sinks()
        .forEach(
            (kind, sink) -> {
              boolean isResult = kind == OutputKind.RESULT;
              boolean isNumbered =
                  isResult
                      && pass.grouping().isPresent()
                      && bytes.later().orElseThrow().numbering().isPresent();
              sinks.put(
                  kind,
                  isNumbered
                      ? Formats.unsorted(OutputKind.GROUPED)
                      : sorts && (isResult || isLast)
                          ? Formats.unsorted(OutputKind.UNSORTED)
                          : sink);
            });
    return spec(
        pass,
        encoded,
        sinks,
        facts.ofPass(encoded.condition().needs(), pass.hasKey(), index == 0),
        new PassRole(index, isLast, pass.rule().usesRowsOnce()),
        log);
  }

  private JoinSpec spec(
      JoinNode node,
      EncodedJoin encoded,
      Map<OutputKind, RowSink> sinks,
      JoinFacts known,
      @Nullable PassRole pass,
      List<Decision> log) {
    JoinCondition condition = encoded.condition();
    boolean givesIds =
        condition.left().numberOf(RowIds.CELL) != RowTemplate.NO_CELL
            && (pass == null || pass.index() == 0);
    JoinDistribution distribution =
        condition.algorithm() instanceof LikeAlgorithm
            ? DistributionRules.search(
                pass == null || pass.isLast() ? review.sinks() : Map.of(), log)
            : DistributionRules.apply(
                known, setbacks.oversizedTables().contains(node.number()), log);
    boolean forwardsColumns = ColumnForwardingRule.apply(node, distribution, sinks, givesIds, log);
    boolean needsEveryRow =
        !encoded.recordedKeys().isEmpty()
            || Stream.of(Side.values()).anyMatch(side -> condition.layout(side).mayRefuse());
    Fingerprinting fingerprinting =
        FingerprintRule.apply(
            node, known, distribution, needsEveryRow, setbacks.fingerprintsSpoiled(), log);
    return new JoinSpec(
        node.number(),
        condition,
        encoded.templates(),
        encoded.emitter(),
        sinks,
        maxRows,
        distribution,
        forwardsColumns,
        CombiningRule.apply(node, known, distribution, log),
        fingerprinting,
        facts.keyPartitioning(),
        encoded.recordedKeys(),
        givesIds ? RowOrderRule.ordering(facts) : null,
        pass,
        encoded.lists());
  }
}
