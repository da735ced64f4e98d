package dev.joist.kernel.join;

import static java.util.Objects.requireNonNull;

import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.ColumnSink;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.row.PrefixedCellEncoder;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.RowTemplate;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Passes the result of one batch of left rows to a {@link ColumnSink}. The left's columns are
 * forwarded as they were read. Only the remaining columns are written as rows and decoded again.
 */
final class ColumnForwarder implements MatchWriter.BatchForwarder {
  private final RowTemplate ifMatched;
  private final RowTemplate ifUnmatched;
  private final int[] leftCells;

  /** Where the columns of those cells stand in the result. */
  private final int[] leftPlaces;

  private final ColumnVector[] columns;
  private final ColumnVector[] others;
  private final ColumnSink sink;
  private final Bytes written = new Bytes();

  ColumnForwarder(OutputTemplates templates, ColumnSink sink) {
    this.sink = sink;
    RowTemplate pair = requireNonNull(templates.pair());
    RowTemplate alone = templates.left().unmatched();
    ifMatched = pair.withoutLeftCells();
    ifUnmatched = alone == null ? ifMatched : alone.withoutLeftCells();
    leftCells = pair.leftCells();
    List<Boolean> fromLeft = templates.fromLeft();
    leftPlaces = IntStream.range(0, fromLeft.size()).filter(fromLeft::get).toArray();
    columns = new ColumnVector[fromLeft.size()];
    Arrays.setAll(columns, place -> new ColumnVector(0));
    others =
        IntStream.range(0, columns.length)
            .filter(place -> !fromLeft.get(place))
            .mapToObj(place -> columns[place])
            .toArray(ColumnVector[]::new);
  }

  @Override
  public void forward(RowBatch lefts, RowBatch partners, long rows, long matched)
      throws IOException {
    int next = 0;
    for (int cell : leftCells) {
      for (ColumnVector column : lefts.columns(cell)) {
        columns[leftPlaces[next++]] = column;
      }
    }
    written.clear();
    for (long rest = rows; rest != 0; rest &= rest - 1) {
      int row = Long.numberOfTrailingZeros(rest);
      ((matched >>> row & 1) == 0 ? ifUnmatched : ifMatched).write(lefts, partners, row, written);
    }
    PrefixedCellEncoder.read(written.array(), rows, others);
    sink.append(columns, rows);
  }
}
