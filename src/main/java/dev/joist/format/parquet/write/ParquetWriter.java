package dev.joist.format.parquet.write;

import dev.joist.format.parquet.schema.SchemaReader;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.ColumnSink;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.Span;
import dev.joist.storage.Location;
import dev.joist.table.Fragment;
import dev.joist.table.FragmentWriter;
import dev.joist.table.file.PageBuffers;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Takes one task's rows apart into columns, and writes them as a file of bounded row groups. */
final class ParquetWriter implements FragmentWriter, ColumnSink {
  /**
   * How many values are transposed into columns at once. It is small enough for their spans to stay
   * in the processor's cache.
   */
  private static final int VALUES_AT_ONCE = 2 << 10;

  private final ParquetSink sink;
  private final PageBuffers<LeafBuffers> buffers = new PageBuffers<>(LeafBuffers.SPARE);
  private final FragmentFile file;
  private final int maxGroupBytes;
  private final int width;
  private final int rowsAtOnce;
  private final long[] spans;
  private final List<LeafWriter> leaves = new ArrayList<>();
  private final List<ColumnWriter> columns = new ArrayList<>();
  private int groupRows;

  ParquetWriter(ParquetSink sink, Location folder, int maxGroupBytes) {
    this.sink = sink;
    this.maxGroupBytes = maxGroupBytes;
    file = new FragmentFile(sink, folder);
    width = sink.names().size();
    rowsAtOnce = Math.max(1, VALUES_AT_ONCE / width);
    spans = new long[Math.max(RowBatch.MAX_ROWS, rowsAtOnce * width)];
  }

  private void begin() throws IOException {
    PageEncoder pages = new PageEncoder();
    for (SchemaReader.Field field : sink.fields()) {
      columns.add(ColumnWriter.of(field, pages, buffers, leaves));
    }
  }

  @Override
  public void append(Bytes rows) throws IOException {
    if (columns.isEmpty()) {
      begin();
    }
    for (int at = 0; at < rows.size(); ) {
      at = appendSome(rows, at);
      endWhatIsFull();
    }
  }

  @Override
  public void append(ColumnVector[] values, long rows) throws IOException {
    if (rows == 0) {
      return;
    }
    if (columns.isEmpty()) {
      begin();
    }
    for (int column = 0; column < width; column++) {
      columns.get(column).add(values[column], rows, spans);
    }
    groupRows += Long.bitCount(rows);
    endWhatIsFull();
  }

  private void endWhatIsFull() throws IOException {
    long heldBytes = 0;
    for (LeafWriter leaf : leaves) {
      leaf.endPageIfFull();
      heldBytes += leaf.memoryBytes();
    }
    if (groupRows >= FragmentFile.MAX_GROUP_ROWS || heldBytes >= maxGroupBytes) {
      writeGroup();
    }
  }

  /**
   * Appends a few rows, and returns the index after them. It locates all their values first, so
   * that each column is then written in one tight loop.
   */
  private int appendSome(Bytes rows, int from) {
    byte[] bytes = rows.array();
    int at = from;
    int count = 0;
    for (; count < rowsAtOnce && at < rows.size(); count++) {
      for (int place = count; place < spans.length; place += rowsAtOnce) {
        if (Bytes.isNull(bytes, at)) {
          spans[place] = ColumnWriter.NULL;
          at++;
        } else {
          spans[place] = Span.content(bytes, at);
          at = Span.end(spans[place]);
        }
      }
    }
    for (int column = 0; column < width; column++) {
      columns.get(column).add(bytes, spans, column * rowsAtOnce, column * rowsAtOnce + count);
    }
    groupRows += count;
    return at;
  }

  private void writeGroup() throws IOException {
    for (LeafWriter leaf : leaves) {
      file.addChunk(leaf);
    }
    file.endGroup(groupRows);
    groupRows = 0;
  }

  @Override
  public Fragment finish() throws IOException {
    if (groupRows > 0) {
      writeGroup();
    }
    return file.finish();
  }

  @Override
  public void close() throws IOException {
    buffers.release();
    file.close();
  }
}
