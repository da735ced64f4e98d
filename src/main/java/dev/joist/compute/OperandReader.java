package dev.joist.compute;

import dev.joist.expr.eval.Evaluator;
import dev.joist.expr.eval.OperandVector;
import dev.joist.expr.eval.RowFault;
import dev.joist.kernel.row.BinaryCellEncoder;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.row.Fields;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.stats.JoinStats;
import dev.joist.kernel.stats.RowAddress;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Points an evaluator at the operands in a batch of {@link OperandCell}s. For one thread. */
final class OperandReader {
  private final OperandVector[] operands;
  private final int width;
  private final Fields values = new Fields();
  private final long[] cells = new long[RowBatch.MAX_ROWS];
  private byte[] bytes = new byte[0];

  /** The cell's columns, while they are read in place of it. */
  private ColumnVector @Nullable [] columns;

  private Runnable fillAddresses = () -> {};

  OperandReader(OperandCell cell, Evaluator evaluator) {
    operands = cell.operands().stream().map(evaluator::operand).toArray(OperandVector[]::new);
    width = cell.cell().columns().size();
  }

  /** Begins a batch whose cells all lie in one array. */
  void begin(byte[] array) {
    bytes = array;
    if (columns != null) {
      columns = null;
      for (OperandVector operand : operands) {
        operand.readFrom(new ColumnVector(0));
      }
    }
    for (OperandVector operand : operands) {
      operand.values().pointInto(array);
    }
  }

  /** Begins a batch whose cells have not been encoded. */
  void begin(RowBatch rows, int cell) {
    if (columns != rows.columns(cell)) {
      columns = rows.columns(cell);
      fillAddresses = () -> rows.encodeCell(cell);
      for (int place = 0; place < operands.length; place++) {
        operands[place].readFrom(columns[place]);
      }
    }
  }

  void set(int row, long cell) {
    cells[row] = cell;
    int at = Span.start(cell);
    for (OperandVector operand : operands) {
      int origin = BinaryCellEncoder.origin(bytes, at);
      int start = BinaryCellEncoder.start(bytes, at);
      at = BinaryCellEncoder.end(bytes, at);
      operand.values().set(row, start, at);
      operand.setOrigin(row, origin);
      if (origin == Fields.NULL) {
        operand.values().setNulls(1L << row);
      }
    }
  }

  /** Returns the addresses that a row has. An absent side has none. */
  List<RowAddress> addresses(int row) {
    if (columns != null) {
      fillAddresses.run();
      return Stream.of(columns)
          .skip(operands.length)
          .map(column -> RowAddress.read(column.origin(), column.bytes(), column.start(row)))
          .toList();
    }
    BinaryCellEncoder.read(bytes, Span.start(cells[row]), width, values);
    return IntStream.range(operands.length, width)
        .filter(place -> values.origin(place) != Fields.NULL)
        .mapToObj(place -> RowAddress.read(values.origin(place), bytes, values.start(place)))
        .toList();
  }

  /**
   * Notes a fault under the row of the input that it names, or else under the first row that there
   * is.
   */
  static void note(RowFault fault, List<RowAddress> addresses, int maxFaults, JoinStats stats) {
    RowAddress blamed =
        addresses.stream()
            .filter(address -> address.input() == fault.input())
            .findFirst()
            .orElse(addresses.get(0));
    stats.faults().add(blamed, fault.explanation(), maxFaults);
  }
}
