package dev.joist.compute;

import static java.util.Objects.requireNonNull;

import dev.joist.expr.eval.Evaluator;
import dev.joist.expr.eval.RowFault;
import dev.joist.kernel.join.Reducer;
import dev.joist.kernel.row.BadValueException;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.RowTemplate;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.stats.JoinStats;
import dev.joist.kernel.stats.RowAddress;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs a {@link PairProgram} on some of a batch's pairs, whose sides need not all carry a cell for
 * it. For one thread.
 */
public final class PairOperands {
  private final PairProgram program;
  private final int leftCell;
  private final int rightCell;
  private final Evaluator evaluator;
  private final OperandReader left;
  private final OperandReader right;
  private JoinStats stats = new JoinStats();

  /** Operands in the cells of these numbers, of which either may be {@link RowTemplate#NO_CELL}. */
  public PairOperands(PairProgram program, int leftCell, int rightCell) {
    this.program = program;
    this.leftCell = leftCell;
    this.rightCell = rightCell;
    evaluator = new Evaluator(program.program());
    left = new OperandReader(program.left(), evaluator);
    right = new OperandReader(program.right(), evaluator);
  }

  public Evaluator evaluator() {
    return evaluator;
  }

  /** Begins a batch, given the {@link Span} of each pair's two cells. */
  void begin(
      byte[] lefts,
      long[] leftCells,
      byte[] rights,
      long[] rightCells,
      int count,
      JoinStats counts) {
    left.begin(lefts);
    right.begin(rights);
    for (int pair = 0; pair < count; pair++) {
      left.set(pair, leftCells[pair]);
      right.set(pair, rightCells[pair]);
    }
    begin(counts);
  }

  private void begin(JoinStats counts) {
    // Skip a needless store: writing a reference dirties the garbage collector's card table.
    if (stats != counts) {
      stats = counts;
    }
    evaluator.begin();
  }

  /** Begins a batch, as {@link Reducer#evaluate} is given it. */
  public void begin(
      @Nullable RowBatch lefts, int[] leftRows, RowBatch rights, long pairs, JoinStats counts) {
    if (leftCell != RowTemplate.NO_CELL) {
      left.begin(requireNonNull(lefts).cellBytes(leftCell));
      for (long rest = pairs; rest != 0; rest &= rest - 1) {
        int pair = Long.numberOfTrailingZeros(rest);
        left.set(pair, lefts.cell(leftCell, leftRows[pair]));
      }
    }
    if (rightCell != RowTemplate.NO_CELL && rights.hasColumns()) {
      right.begin(rights, rightCell);
    } else if (rightCell != RowTemplate.NO_CELL) {
      right.begin(rights.cellBytes(rightCell));
      for (long rest = pairs; rest != 0; rest &= rest - 1) {
        int pair = Long.numberOfTrailingZeros(rest);
        right.set(pair, rights.cell(rightCell, pair));
      }
    }
    begin(counts);
  }

  /** Notes the rows of the pairs that have proved bad, among those that were evaluated. */
  public void noteFaults(long pairs) {
    for (long rest = evaluator.badRows(); rest != 0; rest &= rest - 1) {
      int pair = Long.numberOfTrailingZeros(rest);
      note(pair, evaluator.fault(pair));
    }
    if (evaluator.badRows() != pairs) {
      stats.faults().noteGoodRow();
    }
  }

  /** Notes that a pair's right row is bad. */
  public void blame(int pair, BadValueException fault) {
    List<RowAddress> own = right.addresses(pair);
    stats.faults().add(own.get(0), () -> fault, program.maxFaults());
  }

  private void note(int pair, RowFault fault) {
    List<RowAddress> addresses =
        new ArrayList<>(leftCell == RowTemplate.NO_CELL ? List.of() : left.addresses(pair));
    addresses.addAll(right.addresses(pair));
    OperandReader.note(fault, addresses, program.maxFaults(), stats);
  }
}
