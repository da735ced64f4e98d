package dev.joist.compute;

import dev.joist.expr.eval.Evaluator;
import dev.joist.expr.eval.RowFault;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.key.VectorEncoder;
import dev.joist.kernel.row.BadValueException;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.RowBuffer;
import dev.joist.kernel.stats.JoinStats;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The work of a {@link ComputedSink} in one task. */
final class ResultComputer implements Bytes.Sink, VectorEncoder.Refusals {
  private final ResultProgram result;
  private final ComputedSink.@Nullable Output output;
  private final RowBuffer out;
  private final JoinStats stats;
  private final Evaluator evaluator;
  private final OperandReader operands;
  private final int operandCell;
  private final ColumnVector[] columns;
  private final VectorEncoder encoder;
  private final RowBatch decoded;
  private final RowBatch kept;
  private long live;

  ResultComputer(ComputedSink sink, RowBuffer out, JoinStats stats) {
    result = sink.result();
    output = sink.output();
    this.out = out;
    this.stats = stats;
    evaluator = new Evaluator(result.program());
    operands = new OperandReader(result.operands(), evaluator);
    operandCell = sink.cells().indexOf(result.operands().cell());
    columns = new ColumnVector[result.program().columns().size()];
    Arrays.setAll(columns, number -> new ColumnVector(0));
    encoder =
        VectorEncoder.withoutKey(
            RowLayout.withoutKey(columns.length, output == null ? List.of() : output.computed()),
            columns,
            IntStream.range(0, columns.length).mapToObj(evaluator::typeOf).toList());
    decoded = new RowBatch(sink.cells().size());
    kept = new RowBatch(sink.cells().size());
  }

  @Override
  public void accept(Bytes rows) throws IOException {
    for (int at = 0; at < rows.size(); ) {
      at = decoded.readRecords(rows, at);
      accept(decoded);
    }
  }

  void accept(RowBatch records) throws IOException {
    if (records.count() > 0) {
      compute(records);
      encoder.encode(
          records.count(), records.all() & ~live, null, computed -> write(records, computed), this);
    }
  }

  private void compute(RowBatch records) {
    operands.begin(records.cellBytes(operandCell));
    for (int row = 0; row < records.count(); row++) {
      operands.set(row, records.cell(operandCell, row));
    }
    evaluator.begin();
    live = evaluator.passing(records.all());
    for (int number = 0; number < columns.length; number++) {
      evaluator.fill(number, live, columns[number]);
    }
    long bad = evaluator.badRows();
    for (long rest = bad; rest != 0; rest &= rest - 1) {
      note(Long.numberOfTrailingZeros(rest), evaluator.fault(Long.numberOfTrailingZeros(rest)));
    }
    stats.countFiltered(Long.bitCount(records.all() & ~live & ~bad));
    live &= ~bad;
    if (bad != records.all()) {
      stats.faults().noteGoodRow();
    }
    for (Map.Entry<Integer, String> column : result.added().entrySet()) {
      stats
          .nulls()
          .count(column.getValue(), Long.bitCount(live & columns[column.getKey()].nulls()));
    }
  }

  private void note(int row, RowFault fault) {
    OperandReader.note(fault, operands.addresses(row), result.maxFaults(), stats);
  }

  /** Takes a row whose computed value the output's type cannot hold. */
  @Override
  public void refuse(int row, BadValueException bad) {
    live &= ~(1L << row);
    note(row, new RowFault(() -> bad, RowFault.UNKNOWN));
  }

  private void write(RowBatch records, RowBatch computed) throws IOException {
    if (output != null) {
      kept.select(records, live);
      output.template().write(kept, computed, computed.all(), out);
    }
  }
}
