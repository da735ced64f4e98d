package dev.joist.kernel;

import dev.joist.job.Side;
import java.io.Serializable;

/** The counts of a join, or of one task's part of it. */
public final class JoinTally implements Serializable {
  private static final long serialVersionUID = 1L;

  private final SideTally left = new SideTally();
  private final SideTally right = new SideTally();
  private long outputRows;

  public SideTally side(Side side) {
    return side == Side.LEFT ? left : right;
  }

  public long outputRows() {
    return outputRows;
  }

  void countOutput(long rows) {
    outputRows = Math.addExact(outputRows, rows);
  }

  public void add(JoinTally other) {
    left.add(other.left);
    right.add(other.right);
    countOutput(other.outputRows);
  }
}
