package dev.joist.report;

import dev.joist.job.How;
import dev.joist.job.Side;
import dev.joist.job.Strategy;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.annotations.Internal;
import org.jspecify.annotations.Nullable;

/**
 * One join. Only {@code outputRows} depends on its kind.
 *
 * @param how its kind
 * @param strategy the strategy chosen, never {@code AUTO}
 * @param outputRows the rows that it gives
 * @param left the left side
 * @param right the right side
 * @param wouldMatch what normalizations would gain; empty unless checked
 * @param matchMissing whether missing key parts matched each other
 * @param condition how it matched besides any key; null for a join on equal keys alone
 * @param paired whether each row was used at most once
 * @param counterparts for each of the left's sums that has one, the name of the right's
 * @param passes its passes, in order; empty unless it was given any
 * @param unbalancedGroups the first 1,000 groups whose totals differ
 * @param like what its last pass by likeness made of its rows; null if it has none
 * @param rules how each pass matched, or how the join did if it has none
 * @param firstOpen the first unmatched rows of each side, if the job's page shows any
 */
public record JoinReport(
    How how,
    Strategy strategy,
    long outputRows,
    SideReport left,
    SideReport right,
    List<WouldMatch> wouldMatch,
    @Internal boolean matchMissing,
    @Nullable Condition condition,
    boolean paired,
    @Internal Map<String, String> counterparts,
    List<PassReport> passes,
    List<UnbalancedGroup> unbalancedGroups,
    @Nullable LikeReport like,
    @Internal List<Rule> rules,
    @Internal Map<Side, RowSample> firstOpen) {

  @Internal
  public JoinReport {
    wouldMatch = List.copyOf(wouldMatch);
    counterparts = Map.copyOf(counterparts);
    passes = List.copyOf(passes);
    unbalancedGroups = List.copyOf(unbalancedGroups);
    rules = List.copyOf(rules);
  }

  /** The left or the right side. */
  public SideReport side(Side side) {
    return side == Side.LEFT ? left : right;
  }

  boolean formsGroups() {
    return rules.stream().anyMatch(Rule::formsGroups);
  }

  boolean usesRowsOnce() {
    return paired || (!rules.isEmpty() && rules.stream().allMatch(Rule::usesRowsOnce));
  }

  /**
   * Returns whether its two sides should agree, so that a row of either that is left is a finding.
   */
  boolean reconciles() {
    return paired || !counterparts.isEmpty() || rules.stream().anyMatch(Rule::usesRowsOnce);
  }
}
