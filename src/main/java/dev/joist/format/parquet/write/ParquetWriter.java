package dev.joist.format.parquet.write;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.joist.format.parquet.schema.Footer;
import dev.joist.format.parquet.schema.Node;
import dev.joist.format.parquet.schema.SchemaReader;
import dev.joist.format.parquet.schema.TimeConventions;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.ColumnSink;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.Span;
import dev.joist.storage.Location;
import dev.joist.storage.blob.Blob;
import dev.joist.storage.blob.BlobWriter;
import dev.joist.table.Fragment;
import dev.joist.table.FragmentWriter;
import dev.joist.table.OutputLayout;
import dev.joist.table.file.PageBuffers;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.RowGroup;

/** Takes one task's rows apart into columns, and writes them as a file of bounded row groups. */
final class ParquetWriter implements FragmentWriter, ColumnSink {
  private static final int MAX_GROUP_ROWS = 1 << 17;

  /** The values that are sorted into columns at once, whose places then fit the cache. */
  private static final int VALUES_AT_ONCE = 2 << 10;

  private static final PageBuffers.Pool SPARE_BUFFERS = new PageBuffers.Pool();

  private final ParquetSink sink;
  private final PageBuffers buffers = new PageBuffers(SPARE_BUFFERS);
  private final BlobWriter file;
  private final long maxGroupBytes;
  private final int width;
  private final int rowsAtOnce;
  private final long[] spans;
  private final List<LeafWriter> leaves = new ArrayList<>();
  private final List<ColumnWriter> columns = new ArrayList<>();
  private final List<RowGroup> groups = new ArrayList<>();
  private long position;
  private int groupRows;

  ParquetWriter(ParquetSink sink, Location folder) {
    this.sink = sink;
    file = new BlobWriter(folder);
    Runtime runtime = Runtime.getRuntime();
    // Each core may run a task, and each task may have three outputs.
    maxGroupBytes =
        Math.max(
            4 << 20,
            Math.min(32 << 20, runtime.maxMemory() / (8L * runtime.availableProcessors())));
    width = sink.names().size();
    rowsAtOnce = Math.max(1, VALUES_AT_ONCE / width);
    spans = new long[Math.max(RowBatch.MAX_ROWS, rowsAtOnce * width)];
  }

  private void begin() throws IOException {
    PageEncoder pages = new PageEncoder();
    for (SchemaReader.Field field : SchemaReader.read(sink.schema(), TimeConventions.STANDARD)) {
      int first = leaves.size();
      field.node().leaves().forEach(leaf -> leaves.add(new LeafWriter(leaf, pages, buffers)));
      columns.add(
          field.node() instanceof Node.Leaf
              ? leaves.get(first)
              : new NestedWriter(field.name(), field.node(), leaves));
    }
    write(Footer.MAGIC.getBytes(US_ASCII));
  }

  private void write(byte[] bytes) throws IOException {
    write(bytes, bytes.length);
  }

  private void write(byte[] bytes, int length) throws IOException {
    file.write(bytes, length);
    position += length;
  }

  @Override
  public void append(Bytes rows) throws IOException {
    if (position == 0) {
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
    if (position == 0) {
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
    if (groupRows >= MAX_GROUP_ROWS || heldBytes >= maxGroupBytes) {
      writeGroup();
    }
  }

  /** Finds the values of a few rows first, so that each column then has a loop of its own. */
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
    long start = position;
    List<ColumnChunk> chunks = new ArrayList<>();
    for (LeafWriter leaf : leaves) {
      chunks.add(
          new ColumnChunk(0)
              .setMeta_data(
                  leaf.writeChunk(position, pages -> write(pages.array(), pages.size()))));
    }
    long unpackedBytes =
        chunks.stream().mapToLong(chunk -> chunk.getMeta_data().getTotal_uncompressed_size()).sum();
    groups.add(
        new RowGroup(chunks, unpackedBytes, groupRows)
            .setFile_offset(start)
            .setTotal_compressed_size(position - start));
    groupRows = 0;
  }

  @Override
  public Fragment finish() throws IOException {
    if (groupRows > 0) {
      writeGroup();
    }
    write(Footer.encode(sink.schema(), groups));
    Blob blob = file.finish();
    boolean whole = sink.layout() == OutputLayout.PARTS && blob instanceof Blob.Stored;
    return new Fragment(
        blob, file.fileBytes(), whole ? Fragment.Form.WHOLE_FILE : Fragment.Form.PARTIAL);
  }

  @Override
  public void close() throws IOException {
    buffers.release();
    file.close();
  }
}
