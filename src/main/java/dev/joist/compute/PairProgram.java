package dev.joist.compute;

import dev.joist.expr.eval.Program;
import dev.joist.job.Side;
import java.io.Serializable;

/**
 * Expressions on the two rows of a pair.
 *
 * @param maxFaults how many bad rows are worth keeping
 */
public record PairProgram(Program program, OperandCell left, OperandCell right, int maxFaults)
    implements Serializable {
  public OperandCell side(Side side) {
    return side == Side.LEFT ? left : right;
  }
}
