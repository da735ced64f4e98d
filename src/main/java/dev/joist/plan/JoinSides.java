package dev.joist.plan;

import dev.joist.logical.ResultColumn;

import dev.joist.job.Side;
import java.util.List;

/** The columns of one join. */
public record JoinSides(JoinSide left, JoinSide right, List<ResultColumn> result) {
  public JoinSide side(Side side) {
    return side == Side.LEFT ? left : right;
  }
}
