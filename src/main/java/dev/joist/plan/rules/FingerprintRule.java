package dev.joist.plan.rules;

import dev.joist.job.Side;
import dev.joist.kernel.fingerprint.FingerprintTable;
import dev.joist.kernel.join.Selection;
import dev.joist.kernel.reconcile.DiffRule;
import dev.joist.logical.Emit;
import dev.joist.logical.JoinNode;
import dev.joist.physical.Decision;
import dev.joist.physical.Fingerprinting;
import dev.joist.physical.JoinDistribution;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether a large diff tells its equal rows by their fingerprints, and shuffles only the
 * others.
 */
public final class FingerprintRule {
  private FingerprintRule() {}

  /** What a second reading of a side must do, from the cheapest on. */
  private enum Rereading {
    PARSE_CHANGED_LINES,
    DECODE_COLUMNS,
    PARSE_ALL_TEXT
  }

  /**
   * Returns how, or null.
   *
   * @param needsEveryRow whether the scans do more with a row than hand it to the diff
   * @param fingerprintsSpoiled whether this run has tried, in vain
   */
  public static @Nullable Fingerprinting apply(
      JoinNode node,
      JoinFacts join,
      JoinDistribution distribution,
      boolean needsEveryRow,
      boolean fingerprintsSpoiled,
      List<Decision> log) {
    if (!(node.emit() instanceof Emit.Diff diff)) {
      return null;
    }
    Side recorded =
        rereading(node, diff, join, Side.LEFT).compareTo(rereading(node, diff, join, Side.RIGHT))
                < 0
            ? Side.LEFT
            : Side.RIGHT;
    SideSize size = join.side(recorded);
    String obstacle =
        fingerprintsSpoiled
            ? "a key repeats, or a value is bad"
            : needsEveryRow
                ? "every row's key is profiled, or its values are checked"
                : diff.compared().compared().isEmpty()
                    ? "only keys are compared"
                    : !DiffRule.trustsBytes(diff.compared().rules())
                        ? "the sides read one text as different values"
                        : obstacle(node, join, distribution, size);
    Verdict verdict = new Verdict("Fingerprints", log);
    if (obstacle != null) {
      verdict.notApplied(obstacle);
      return null;
    }
    verdict.applied("those of " + size.name() + " fit in memory");
    return new Fingerprinting(
        recorded,
        size.rows(),
        Map.of(
            Side.LEFT,
            diff.compared().content(Side.LEFT),
            Side.RIGHT,
            diff.compared().content(Side.RIGHT)));
  }

  private static Rereading rereading(JoinNode node, Emit.Diff diff, JoinFacts join, Side side) {
    if (!diff.compared().isVerbatim(side)) {
      return Rereading.DECODE_COLUMNS;
    }
    boolean isCompressed = join.side(side).basis() != SideSize.Basis.MEASURED;
    boolean isFiltered =
        node.side(side).from().scans().stream()
            .flatMap(scan -> scan.source().parts().stream())
            .anyMatch(part -> !part.columns().computation().program().isEmpty());
    return isCompressed || isFiltered ? Rereading.PARSE_ALL_TEXT : Rereading.PARSE_CHANGED_LINES;
  }

  private static @Nullable String obstacle(
      JoinNode node, JoinFacts join, JoinDistribution distribution, SideSize recorded) {
    if (!(distribution instanceof JoinDistribution.Shuffle shuffle)) {
      return "the strategy is not a shuffle";
    }
    if (join.left().small() && join.right().small()) {
      return "the inputs are small";
    }
    if (!join.workers().runsTasksOnce()) {
      return "this runner's tasks share no memory, and may run twice";
    }
    if (!node.selection().equals(new Selection.OneToOne(/* uniqueKeys= */ true))) {
      return "keys may repeat";
    }
    if (!join.onlyJoin()) {
      return "the old side is the result of a join";
    }
    if (shuffle.filteredSide() != null) {
      return "most rows of the larger side have no partner";
    }
    return FingerprintTable.fit(recorded.rows(), join.workers().maxSharedTableBytes() * 2 / 3)
        ? null
        : "those of " + recorded.name() + " would take too much memory";
  }
}
