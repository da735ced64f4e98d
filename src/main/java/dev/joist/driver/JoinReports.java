package dev.joist.driver;

import dev.joist.job.Side;
import dev.joist.kernel.join.OutputKind;
import dev.joist.kernel.join.Selection;
import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.stats.JoinStats;
import dev.joist.kernel.stats.KeyProfile;
import dev.joist.logical.Cascade;
import dev.joist.logical.JoinNode;
import dev.joist.logical.match.Similar;
import dev.joist.physical.JoinPlan;
import dev.joist.physical.Plan;
import dev.joist.pipeline.task.TaskResult;
import dev.joist.report.JoinReport;
import dev.joist.report.LikeReport;
import dev.joist.report.PassReport;
import dev.joist.report.SideReport;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes the report of one join from what its tasks counted. */
final class JoinReports {
  private static final int OPEN_ROWS_SHOWN = 20;

  private JoinReports() {}

  static JoinReport of(Plan plan, JoinPlan planned, TaskResult manifest, boolean hasTotals)
      throws IOException {
    Optional<ListedRows> open =
        ListedRows.of(plan, manifest, OutputKind.OF_PAGE)
            .filter(rows -> rows.plan().lists().join() == planned.number());
    JoinNode node = planned.node();
    JoinStats stats = manifest.counters().join(node.number());
    KeyProfile profile = planned.profilesKeys() ? manifest.counters().profile(node.number()) : null;
    Function<Side, SideReport> sides =
        side ->
            stats
                .side(side)
                .report(
                    node.side(side).from().name(),
                    node.side(side).keyNames(),
                    hasTotals ? node.sums().names(side) : List.of(),
                    profile == null ? null : profile.keys(side).report());
    KeyRule key = node.values(Side.LEFT).key();
    // Why a row missed, and what cleaning would gain, is known only where one key decides.
    boolean isPlain = node.cascade().isEmpty();
    return new JoinReport(
        node.emit().how(),
        planned.spec().distribution().strategy(),
        stats.outputRows(),
        sides.apply(Side.LEFT),
        sides.apply(Side.RIGHT),
        profile == null || !isPlain ? List.of() : profile.wouldMatch(key.normalize()),
        key.matchMissing(),
        isPlain ? node.describe() : null,
        isPlain && node.selection() instanceof Selection.OneToOne pairing && !pairing.uniqueKeys(),
        hasTotals ? node.sums().counterparts() : Map.of(),
        passes(node.cascade().map(Cascade::names).orElse(List.of()), stats),
        stats.unbalancedGroups().report(),
        like(node, stats),
        node.passes().stream().map(JoinNode::rule).toList(),
        open.isPresent() ? open.get().firstUnmatched(OPEN_ROWS_SHOWN) : Map.of());
  }

  private static @Nullable LikeReport like(JoinNode node, JoinStats stats) {
    for (int index = node.passes().size() - 1; index >= 0; index--) {
      if (node.passes().get(index).candidates() instanceof Similar) {
        return (node.cascade().isPresent() ? stats.pass(index) : stats).like().report();
      }
    }
    return null;
  }

  private static List<PassReport> passes(List<String> names, JoinStats stats) {
    return IntStream.range(0, names.size())
        .mapToObj(
            index ->
                new PassReport(
                    names.get(index),
                    stats.pass(index).side(Side.LEFT).matched(),
                    stats.pass(index).passMatches()))
        .toList();
  }
}
