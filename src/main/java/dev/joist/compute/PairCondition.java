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
    PairEvaluator evaluator = new PairEvaluator(program);
    return (lefts, leftCells, rights, rightCells, count, stats) -> {
      long all = -1L >>> (Long.SIZE - count);
      long passing = evaluator.begin(lefts, leftCells, rights, rightCells, count).passing(all);
      evaluator.noteFaults(all, stats);
      return passing;
    };
  }
}
