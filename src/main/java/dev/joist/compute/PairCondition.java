package dev.joist.compute;

import dev.joist.job.Side;
import dev.joist.kernel.join.Residual;

/**
 * The conditions of {@code --and}, for rows that have their operands in the cells of these numbers.
 */
public record PairCondition(PairProgram program, int leftCell, int rightCell) implements Residual {
  @Override
  public int cell(Side side) {
    return side == Side.LEFT ? leftCell : rightCell;
  }

  @Override
  public Test newTest() {
    PairOperands operands = new PairOperands(program, leftCell, rightCell);
    return (lefts, leftCells, rights, rightCells, count, stats) -> {
      long all = -1L >>> (Long.SIZE - count);
      operands.begin(lefts, leftCells, rights, rightCells, count, stats);
      long passing = operands.evaluator().passing(all);
      operands.noteFaults(all);
      return passing;
    };
  }
}
