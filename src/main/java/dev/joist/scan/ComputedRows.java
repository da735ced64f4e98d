package dev.joist.scan;

import dev.joist.expr.eval.Evaluator;
import dev.joist.expr.eval.Program;
import dev.joist.kernel.key.VectorEncoder;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.row.Fields;
import dev.joist.kernel.type.ColumnType;
import dev.joist.table.ColumnBatch;
import dev.joist.table.Computation;
import dev.joist.table.ScanContext;
import dev.joist.table.audit.InputStats;
import dev.joist.table.audit.Omission;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;

/**
 * Applies an input's filters and computes its columns, for whatever rows one batch has at the
 * moment.
 */
final class ComputedRows {
  private final ColumnBatch batch;
  private final Computation computation;
  private final InputStats stats;
  private final StoredColumns stored;
  private final Evaluator evaluator;
  private final ColumnVector[] results;

  /**
   * Rows of a batch that has the operands of the program.
   *
   * @param origins gives the {@link Fields#origin} of the input's values of a type
   */
  ComputedRows(ColumnBatch batch, ScanContext context, ToIntFunction<ColumnType> origins) {
    this.batch = batch;
    computation = context.columns().computation();
    stats = context.stats();
    stored = new StoredColumns(batch, context.columns());
    evaluator = new Evaluator(computation.program());
    List<Program.Operand> operands = computation.program().operands();
    for (int number = 0; number < operands.size(); number++) {
      ColumnType type = operands.get(number).type();
      evaluator
          .operand(number)
          .readFrom(stored.inType(operands.get(number).column(), origins.applyAsInt(type), type));
    }
    results = new ColumnVector[computation.program().columns().size()];
    Arrays.setAll(
        results, number -> new ColumnVector(origins.applyAsInt(evaluator.typeOf(number))));
  }

  VectorEncoder.Column result(int number) {
    return new VectorEncoder.Column(
        results[number], evaluator.typeOf(number), evaluator.typeOf(number));
  }

  /**
   * Counts and returns the rows that a filter leaves out. Computes the columns of the others, and
   * hands on those that prove bad.
   */
  long compute(long rows, VectorEncoder encoder) {
    stored.convert();
    evaluator.begin();
    long live = rows;
    for (int condition = 0; condition < computation.reasons().size(); condition++) {
      long passed = evaluator.passing(condition, live);
      countOmitted(computation.reasons().get(condition), live & ~passed & ~evaluator.badRows());
      live = passed;
    }
    for (int number = 0; number < results.length; number++) {
      evaluator.fill(number, live, results[number]);
    }
    for (long rest = evaluator.badRows(); rest != 0; rest &= rest - 1) {
      int row = Long.numberOfTrailingZeros(rest);
      encoder.refuse(row, evaluator.fault(row).error());
    }
    return rows & ~live & ~evaluator.badRows();
  }

  private void countOmitted(Omission why, long rows) {
    int first = Long.numberOfTrailingZeros(rows);
    stats.countOmitted(
        why,
        Long.bitCount(rows),
        () -> Omission.quote(batch.places().of(first), batch.places().source(first)));
  }

  /** Counts the nulls among some rows, and notes the currencies of all so far. */
  void count(long rows) {
    for (int number = 0; number < results.length; number++) {
      if (!evaluator.currencies(number).isEmpty()) {
        stats.noteCurrencies(number, evaluator.currencies(number));
      }
    }
    for (Map.Entry<Integer, String> column : computation.added().entrySet()) {
      stats
          .nulls()
          .count(column.getValue(), Long.bitCount(rows & results[column.getKey()].nulls()));
    }
  }
}
