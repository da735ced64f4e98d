package dev.joist.grouping;

import dev.joist.job.Cardinality;
import dev.joist.job.How;
import dev.joist.job.Side;

/** What each kind of join emits. Kinds differ in nothing else. */
public final class JoinKinds {
  private JoinKinds() {}

  /** Whether matching rows come out as pairs. */
  public static boolean emitsPairs(How how) {
    return how != How.SEMI && how != How.ANTI;
  }

  /** Whether a row of this side comes out alone, given whether it has a match. */
  public static boolean emitsAlone(How how, Side side, boolean matched) {
    return switch (how) {
      case INNER, CROSS -> false;
      case LEFT, ANTI -> !matched && side == Side.LEFT;
      case RIGHT -> !matched && side == Side.RIGHT;
      case FULL -> !matched;
      case SEMI -> matched && side == Side.LEFT;
    };
  }

  /** Whether an expectation lets a row of this side match several rows. */
  public static boolean mayMatchSeveral(Cardinality expected, Side side) {
    return switch (expected) {
      case MANY_TO_MANY -> true;
      case MANY_TO_ONE -> side == Side.RIGHT;
      case ONE_TO_MANY -> side == Side.LEFT;
      case ONE_TO_ONE -> false;
    };
  }
}
