package dev.joist.format.parquet.write;

import dev.joist.format.parquet.schema.SchemaReader;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.row.Swar;
import dev.joist.storage.Location;
import dev.joist.table.Fragment;
import dev.joist.table.FragmentWriter;
import dev.joist.table.file.PageBuffers;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.io.EndianUtils;
import org.apache.commons.io.IOUtils;

/**
 * Writes a table with so many columns that a row group which fits in the heap would be mostly
 * metadata. It spills the rows in runs, each laid out column by column, and then encodes one column
 * at a time from all the runs.
 */
final class WideWriter implements FragmentWriter {
  /**
   * The mean chunk size at which a row group ends. It is a few hundred times the size of a chunk's
   * entry in the footer.
   */
  static final int CHUNK_BYTES = 32 << 10;

  private static final int MIN_READ_BYTES = 1 << 10;
  private static final int MAX_READ_BYTES = 256 << 10;

  private final ParquetSink sink;
  private final Location folder;
  private final FragmentFile file;
  private final int memoryBytes;
  private final int width;

  /** The rows that are in no run yet, and where each one's next value is. */
  private final Bytes held = new Bytes();

  private final IntList cursors = new IntList();

  /** One column's values in one run, after their length in bytes. */
  private final Bytes slice = new Bytes();

  private final long[] spans = new long[RowBatch.MAX_ROWS];
  private final List<Long> runEnds = new ArrayList<>();
  private final long[] columnBytes;
  private Spool runs;
  private int groupRows;

  /** A writer that keeps about {@code memoryBytes} of rows in the heap. */
  WideWriter(ParquetSink sink, Location folder, int memoryBytes) {
    this.sink = sink;
    this.folder = folder;
    this.memoryBytes = memoryBytes;
    width = sink.names().size();
    columnBytes = new long[width];
    file = new FragmentFile(sink, folder);
    runs = new Spool(folder);
  }

  @Override
  public void append(Bytes rows) throws IOException {
    for (int at = 0; at < rows.size(); ) {
      int end = Bytes.skipNullable(rows.array(), at, width);
      cursors.add(held.size());
      held.add(rows.array(), at, end);
      at = end;
      if (++groupRows == FragmentFile.MAX_GROUP_ROWS || held.size() >= memoryBytes / 2) {
        writeRun();
        if (isGroupFull()) {
          writeGroup();
        }
      }
    }
  }

  private boolean isGroupFull() {
    return groupRows == FragmentFile.MAX_GROUP_ROWS
        || runs.size() >= (long) width * CHUNK_BYTES
        || Arrays.stream(columnBytes).anyMatch(bytes -> bytes >= memoryBytes);
  }

  private void writeRun() throws IOException {
    byte[] bytes = held.array();
    for (int column = 0; column < width; column++) {
      slice.clear();
      slice.extend(Integer.BYTES);
      for (int row = 0; row < cursors.size(); row++) {
        int end = Bytes.skipNullable(bytes, cursors.get(row), 1);
        slice.add(bytes, cursors.get(row), end);
        cursors.set(row, end);
      }
      Swar.setInt(slice.array(), 0, slice.size() - Integer.BYTES);
      runs.add(slice.array(), 0, slice.size());
      columnBytes[column] += slice.size();
    }
    runEnds.add(runs.size());
    held.clear();
    cursors.clear();
  }

  private void writeGroup() throws IOException {
    runs.finish(runEnds.size());
    int readBytes =
        Math.max(MIN_READ_BYTES, Math.min(MAX_READ_BYTES, memoryBytes / 4 / runEnds.size()));
    List<InputStream> sources = new ArrayList<>();
    long start = 0;
    for (long end : runEnds) {
      sources.add(runs.range(start, end, readBytes));
      start = end;
    }
    PageEncoder pages = new PageEncoder();
    PageBuffers<LeafBuffers> buffers = new PageBuffers<>(LeafBuffers.SPARE);
    for (SchemaReader.Field field : sink.fields()) {
      buffers.recycle();
      List<LeafWriter> leaves = new ArrayList<>();
      ColumnWriter column = ColumnWriter.of(field, pages, buffers, leaves);
      for (InputStream run : sources) {
        readSlice(run);
        addSlice(column, leaves);
      }
      for (LeafWriter leaf : leaves) {
        file.addChunk(leaf);
      }
    }
    buffers.release();
    file.endGroup(groupRows);
    groupRows = 0;
    runEnds.clear();
    Arrays.fill(columnBytes, 0);
    runs.close();
    runs = new Spool(folder);
  }

  private void readSlice(InputStream run) throws IOException {
    int length = EndianUtils.readSwappedInteger(run);
    slice.clear();
    slice.extend(length);
    IOUtils.readFully(run, slice.array(), 0, length);
  }

  private void addSlice(ColumnWriter column, List<LeafWriter> leaves) throws IOException {
    byte[] bytes = slice.array();
    for (int at = 0; at < slice.size(); ) {
      int count = 0;
      for (; count < spans.length && at < slice.size(); at = Bytes.skipNullable(bytes, at, 1)) {
        spans[count++] = Bytes.isNull(bytes, at) ? ColumnWriter.NULL : Span.content(bytes, at);
      }
      column.add(bytes, spans, 0, count);
      for (LeafWriter leaf : leaves) {
        leaf.endPageIfFull();
      }
    }
  }

  @Override
  public Fragment finish() throws IOException {
    if (groupRows > 0) {
      writeRun();
      writeGroup();
    }
    return file.finish();
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(file, runs);
  }
}
