package dev.joist.compute;

import dev.joist.expr.eval.Evaluator;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.stats.JoinStats;
import java.util.stream.Stream;

/** Runs a {@link PairProgram} on one batch of pairs after another. For one thread. */
final class PairEvaluator {
  private final Evaluator evaluator;
  private final OperandReader left;
  private final OperandReader right;
  private final int maxFaults;

  PairEvaluator(PairProgram program) {
    evaluator = new Evaluator(program.program());
    left = new OperandReader(program.left(), evaluator);
    right = new OperandReader(program.right(), evaluator);
    maxFaults = program.maxFaults();
  }

  /** Begins a batch, given the {@link Span} of each pair's two cells. */
  Evaluator begin(byte[] lefts, long[] leftCells, byte[] rights, long[] rightCells, int count) {
    left.begin(lefts);
    right.begin(rights);
    for (int pair = 0; pair < count; pair++) {
      left.set(pair, leftCells[pair]);
      right.set(pair, rightCells[pair]);
    }
    evaluator.begin();
    return evaluator;
  }

  /** Notes the rows of the pairs that have proved bad, among those that were evaluated. */
  void noteFaults(long pairs, JoinStats stats) {
    for (long rest = evaluator.badRows(); rest != 0; rest &= rest - 1) {
      int pair = Long.numberOfTrailingZeros(rest);
      OperandReader.note(
          evaluator.fault(pair),
          Stream.concat(left.addresses(pair).stream(), right.addresses(pair).stream()).toList(),
          maxFaults,
          stats);
    }
    if (evaluator.badRows() != pairs) {
      stats.faults().noteGoodRow();
    }
  }
}
