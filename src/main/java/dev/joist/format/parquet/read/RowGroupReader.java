package dev.joist.format.parquet.read;

import dev.joist.format.parquet.schema.Node;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.type.ColumnType;
import dev.joist.kernel.value.UnfitValueException;
import dev.joist.table.BatchReader;
import dev.joist.table.ColumnBatch;
import dev.joist.table.ColumnRequest;
import dev.joist.table.ScanContext;
import dev.joist.table.audit.DataFaultException;
import dev.joist.table.audit.RowLocation;
import dev.joist.table.file.MalformedFileException;
import dev.joist.table.file.SeekableFile;
import dev.joist.words.Phrases;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.commons.io.IOUtils;

/**
 * Reads the needed columns of one row group after another, side by side, with one page of each in
 * memory.
 */
final class RowGroupReader implements BatchReader, ColumnBatch.Places {
  private static final int BATCHES_PER_READ = 16;

  /** Page headers are read through a buffer for each column, which is smaller if they are many. */
  private static final int MAX_HEADER_BYTES = 2 << 10;

  private static final int MIN_HEADER_BYTES = 128;
  private static final int ALL_HEADERS_BYTES = 1 << 20;

  private final ParquetSplit.Source source;
  private final Iterator<ParquetSplit.Group> groups;
  private final PageMemory memory = new PageMemory(PageMemory.usualShare());
  private final ScanContext context;
  private final SeekableFile file;
  private final ColumnBatch batch;
  private final List<Column> columns = new ArrayList<>();
  private ParquetSplit.Group group;
  private long done;
  private long reportedBytes;
  private int leavesRead;

  /** The mean of the group's rows, in the columns that are read. */
  private long rowBytes;

  /** The one that is being decoded, for an error. */
  private int current;

  private record Column(String name, ColumnType type, ColumnReader reader, ColumnVector values) {}

  RowGroupReader(ParquetSplit split, ColumnRequest request, ScanContext context)
      throws IOException {
    this.context = context;
    source = split.source();
    groups = split.groups().iterator();
    batch =
        new ColumnBatch(
            request,
            source.name(),
            source.columns().stream().map(ParquetSplit.Selection::type).toList(),
            this);
    file = new SeekableFile(source.location(), source.dataEnd());
    file.expectRanges(batch.columns().size());
    group = groups.next();
  }

  private void beginGroup() throws IOException {
    columns.clear();
    List<Chunk> chunks = group.chunks().unpack();
    List<Node.Leaf> read =
        batch.columns().keySet().stream()
            .flatMap(column -> source.columns().get(column).node().leaves().stream())
            .toList();
    leavesRead = read.size();
    memory.recycle((long) leavesRead * HeapNeeds.BYTES_PER_COLUMN);
    rowBytes =
        (long)
            (read.stream().mapToDouble(leaf -> chunks.get(leaf.index()).valueBytes(leaf)).sum()
                / group.rows());
    int headerBytes =
        Math.max(
            MIN_HEADER_BYTES, Math.min(MAX_HEADER_BYTES, ALL_HEADERS_BYTES / (leavesRead + 1)));
    ColumnVector stored = new ColumnVector(0);
    Function<Node.Leaf, LeafReader> leaves =
        leaf -> {
          Chunk chunk = chunks.get(leaf.index());
          PageReader pages = new PageReader(leaf, chunk, file, memory, headerBytes);
          return new LeafReader(leaf, chunk, pages, source.times(), stored);
        };
    for (Map.Entry<Integer, ColumnVector> wanted : batch.columns().entrySet()) {
      ParquetSplit.Selection column = source.columns().get(wanted.getKey());
      columns.add(
          new Column(
              column.name(),
              column.type(),
              column.node() instanceof Node.Leaf leaf
                  ? leaves.apply(leaf)
                  : new NestedReader(column.node(), leaves, source.maxValueBytes()),
              wanted.getValue()));
    }
  }

  @Override
  public boolean read(ColumnBatch.Sink out) throws IOException {
    try {
      return readBatches(out);
    } catch (OutOfMemoryError full) {
      columns.clear();
      throw HeapNeeds.ofRows(source.name(), leavesRead, rowBytes, full);
    }
  }

  private boolean readBatches(ColumnBatch.Sink out) throws IOException {
    if (done == 0) {
      beginGroup();
    }
    for (int read = 0; read < BATCHES_PER_READ && done < group.rows(); read++) {
      int count;
      try {
        count = MalformedFileException.decoding("a page", this::decodeOrRefuse);
      } catch (MalformedFileException malformed) {
        throw new DataFaultException(
            place()
                .followedBy(
                    ", column "
                        + Phrases.quoted(columns.get(current).name())
                        + ": "
                        + malformed.getMessage()));
      }
      out.accept(batch.filled(count));
      done += count;
    }
    long bytes = (long) ((double) group.diskBytes() * done / group.rows());
    context.progress().accept(bytes - reportedBytes);
    reportedBytes = bytes;
    if (done == group.rows() && groups.hasNext()) {
      group = groups.next();
      done = 0;
      reportedBytes = 0;
    }
    return done < group.rows();
  }

  private int decodeOrRefuse() throws IOException {
    try {
      return decode();
    } catch (UnfitValueException unfit) {
      throw new MalformedFileException(String.valueOf(unfit.getMessage()));
    }
  }

  private int decode() throws IOException {
    long most =
        Math.min(RowBatch.MAX_ROWS, 1 + ColumnReader.MAX_BATCH_BYTES / Math.max(1, rowBytes));
    int count = (int) Math.min(most, group.rows() - done);
    for (current = 0; current < columns.size(); current++) {
      count = columns.get(current).reader().prepare(count);
    }
    for (current = 0; current < columns.size(); current++) {
      Column column = columns.get(current);
      column.reader().read(count, column.values());
      if (done + count == group.rows() && !column.reader().isDrained()) {
        throw new IOException("A column has more rows than its row group");
      }
    }
    return count;
  }

  @Override
  public RowLocation of(int row) {
    return context.at(line(row), place().text() + ", row " + line(row));
  }

  @Override
  public long line(int row) {
    return group.rowsBefore() + done + row + 1;
  }

  /** Only the columns that the join needs are known. */
  @Override
  public String source(int row) {
    return batch.describe(row, column -> source.columns().get(column).name());
  }

  private RowLocation place() {
    return context.at(
        group.rowsBefore() + done + 1, source.name() + ", row group " + group.number());
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(memory, file);
  }
}
