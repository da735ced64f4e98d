package dev.joist.logical;

import dev.joist.job.Side;

/** The two sides of one join. */
public record JoinSides(JoinSide left, JoinSide right) {
  public JoinSide side(Side side) {
    return side == Side.LEFT ? left : right;
  }
}
