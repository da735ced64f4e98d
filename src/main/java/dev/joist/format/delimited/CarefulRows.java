package dev.joist.format.delimited;

import dev.joist.format.delimited.scan.RecordScanner;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.row.Fields;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.RowBuffer;
import dev.joist.table.ColumnBatch;
import dev.joist.table.ColumnRequest;
import dev.joist.table.audit.InputStats;
import java.io.IOException;

/**
 * Gathers the records of a {@link RecordScanner} into batches. Its values are valid only until its
 * next record, so they are copied.
 */
final class CarefulRows implements ScannedRows {
  private final RecordScanner scanner;
  private final ColumnBatch batch;
  private final InputStats stats;

  private final boolean keepsSources;
  private final int capacity;
  private final int[] columns;
  private final ColumnVector[] values;
  private final long[] nulls;
  private final long[] lines = new long[RowBatch.MAX_ROWS];
  private final long[] sources = new long[RowBatch.MAX_ROWS];
  private final Bytes copies = new Bytes();
  private long multiline;
  private int count;

  /** Whether the batch is just the scanner's present record, which was too long to copy. */
  private boolean inPlace;

  /** Rows for a batch of so many. */
  CarefulRows(
      RecordScanner scanner,
      ColumnRequest request,
      ColumnBatch batch,
      int capacity,
      InputStats stats) {
    this.scanner = scanner;
    this.batch = batch;
    this.capacity = capacity;
    this.stats = stats;

    keepsSources = request.mayReject();
    columns = batch.columns().keySet().stream().mapToInt(Integer::intValue).toArray();
    values = batch.columns().values().toArray(ColumnVector[]::new);
    nulls = new long[values.length];
  }

  /** Takes the scanner's record, and passes the batch on if that fills it. */
  void add(ColumnBatch.Sink out) throws IOException {
    if (scanner.lengthBytes() > RowBuffer.BATCH_BYTES) {
      flush(out);
      inPlace = true;
      setValues(0, 0);
    } else {
      copy();
    }
    lines[count] = scanner.line();
    multiline |= scanner.spansLines() ? 1L << count : 0;
    if (++count == capacity || inPlace || copies.size() >= RowBuffer.BATCH_BYTES) {
      flush(out);
    }
  }

  private void copy() {
    if (keepsSources) {
      sources[count] = scanner.copySource(copies);
    }
    if (columns.length == 0) {
      return;
    }
    Fields fields = scanner.fields();
    int from = fields.start(columns[0]);
    int shift = copies.size() - from;
    copies.add(fields.bytes(), from, setValues(from, shift));
  }

  /**
   * Gives the row the spans of its values, which begin at an index and move by a distance. Returns
   * where they end.
   */
  private int setValues(int from, int shift) {
    Fields fields = scanner.fields();
    int to = from;
    for (int i = 0; i < columns.length; i++) {
      // The empty values that pad a short record lie nowhere in it.
      int start = Math.max(from, fields.start(columns[i]));
      int end = Math.max(from, fields.end(columns[i]));
      values[i].set(count, start + shift, end + shift);
      nulls[i] |= fields.origin(columns[i]) == Fields.NULL ? 1L << count : 0;
      to = Math.max(to, end);
    }
    return to;
  }

  /** Passes on the rows that it has gathered. */
  void flush(ColumnBatch.Sink out) throws IOException {
    if (count == 0) {
      return;
    }
    for (int i = 0; i < values.length; i++) {
      values[i].pointInto(inPlace ? scanner.fields().bytes() : copies.array());
      values[i].setNulls(nulls[i]);
      nulls[i] = 0;
    }
    int rows = count;
    count = 0;
    for (long rest = multiline & out.accept(batch.filled(rows)); rest != 0; rest &= rest - 1) {
      int row = Long.numberOfTrailingZeros(rest);
      stats.noteMultiline(() -> batch.places().of(row));
    }
    multiline = 0;
    inPlace = false;
    copies.clear();
  }

  @Override
  public long line(int row) {
    return lines[row];
  }

  @Override
  public String source(int row) {
    return inPlace ? scanner.source() : scanner.show(copies, sources[row]);
  }
}
