package dev.joist.format.avro;

import dev.joist.storage.Location;
import dev.joist.table.BatchReader;
import dev.joist.table.Boundaries;
import dev.joist.table.ColumnRequest;
import dev.joist.table.LineIndex;
import dev.joist.table.ScanContext;
import dev.joist.table.Split;
import dev.joist.table.SplitSummary;
import dev.joist.table.file.MalformedFileException;
import dev.joist.table.typed.TypedReader;
import dev.joist.table.typed.TypedTable;
import java.io.IOException;
import java.util.List;
import java.util.function.LongConsumer;
import org.apache.commons.io.IOUtils;

/**
 * The blocks of an Avro file that begin between two offsets.
 *
 * @param sizeBytes the size of the whole file
 */
record AvroSplit(
    TypedTable table, Location location, long sizeBytes, long from, long to, long dataBytes)
    implements Split {
  /** The rows between two starts of blocks, from which later splits number their own. */
  private record Counted(long start, long end, long rows) implements SplitSummary {}

  AvroSplit between(long start, long end) {
    return new AvroSplit(
        table,
        location,
        sizeBytes,
        start,
        end,
        (long) ((double) dataBytes * (end - start) / diskBytes()));
  }

  @Override
  public long diskBytes() {
    return to - from;
  }

  @Override
  public boolean needsSummary() {
    return to < sizeBytes;
  }

  @Override
  public SplitSummary summarize(LongConsumer progress) throws IOException {
    try (AvroBlocks file = AvroBlocks.open(location, sizeBytes)) {
      long start = file.nextStart(from, to);
      long end = endOfBlocks(file, start);
      progress.accept(diskBytes());
      return new Counted(start, end, file.countRows(start, end));
    } catch (MalformedFileException damaged) {
      // The split's own reader reports that, with its row.
      return new Counted(from, from, 0);
    }
  }

  /** Returns where the next split's blocks begin, given where this one's do. */
  long endOfBlocks(AvroBlocks file, long start) throws IOException {
    return start == to ? to : file.nextStart(to, sizeBytes);
  }

  @Override
  public BatchReader open(ColumnRequest request, ScanContext context) throws IOException {
    List<Integer> fields = table.fieldsOf(request, context);
    AvroBlocks file = AvroBlocks.open(location, sizeBytes);
    try {
      return new TypedReader(
          table,
          fields,
          new AvroRows(this, file, fields, rowIndex(context.boundaries()), context.progress()),
          request,
          context);
    } catch (IOException | RuntimeException failure) {
      IOUtils.closeQuietly(file);
      throw failure;
    }
  }

  /**
   * Returns what is known of the rows before each block. They are numbered as lines of text are.
   */
  private static LineIndex rowIndex(Boundaries boundaries) {
    if (boundaries instanceof Boundaries.Guessed shared) {
      return shared.lines();
    }
    LineIndex rows = new LineIndex();
    for (SplitSummary earlier : ((Boundaries.Surveyed) boundaries).earlierSplits()) {
      Counted counted = (Counted) earlier;
      rows.putLineEnds(counted.start(), counted.end(), counted.rows());
    }
    return rows;
  }
}
