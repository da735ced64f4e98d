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
    @Internal Map<String, String> counterparts) {

  @Internal
  public JoinReport {
    wouldMatch = List.copyOf(wouldMatch);
    counterparts = Map.copyOf(counterparts);
  }

  /** The left or the right side. */
  public SideReport side(Side side) {
    return side == Side.LEFT ? left : right;
  }
}
