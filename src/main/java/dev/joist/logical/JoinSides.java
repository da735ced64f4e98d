package dev.joist.logical;

import dev.joist.job.Side;

/** The two sides of one join. */
public record JoinSides(JoinSide left, JoinSide right) {
  public JoinSide side(Side side) {
    return side == Side.LEFT ? left : right;
  }

  /** Returns whether a row of either may have several keys. */
  boolean haveKeyLists() {
    return !left.listedKeys().isEmpty() || !right.listedKeys().isEmpty();
  }
}
