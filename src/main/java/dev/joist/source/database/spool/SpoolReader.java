package dev.joist.source.database.spool;

import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.Slice;
import dev.joist.kernel.value.Conversion;
import dev.joist.storage.blob.BlobReader;
import dev.joist.storage.blob.Frames;
import dev.joist.table.BatchReader;
import dev.joist.table.ColumnBatch;
import dev.joist.table.ColumnRequest;
import dev.joist.table.ScanContext;
import dev.joist.table.audit.RowLocation;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads what a {@link SpoolWriter} wrote. Most vectors only point into the frame. */
final class SpoolReader implements BatchReader, ColumnBatch.Places {
  private final SpooledTable table;
  private final ScanContext context;
  private final ColumnBatch batch;
  private final BlobReader files;
  private final Frames frames;
  private final Bytes frame = new Bytes();

  /** For each column of the files, its vector, or null if it is not wanted. */
  private final @Nullable ColumnVector[] vectors;

  /** Likewise its conversion, or null if its values are used as they are. */
  private final @Nullable Conversion[] conversions;

  private long rowsBefore;

  SpoolReader(SpoolSplit split, ColumnRequest request, ScanContext context) {
    table = split.table();
    this.context = context;
    rowsBefore = split.rowsBefore();
    batch = new ColumnBatch(request, table.name(), table.schema().types(), this);
    if (!Set.copyOf(table.fetched()).containsAll(batch.columns().keySet())) {
      throw new IllegalStateException(
          "A column of " + table.name() + " is wanted that was not fetched");
    }
    files = new BlobReader(table.folder());
    frames = new Frames(files, List.of(split.block().frames()));
    vectors = new ColumnVector[table.fetched().size()];
    conversions = new Conversion[vectors.length];
    for (int place = 0; place < vectors.length; place++) {
      vectors[place] = batch.columns().get(table.fetched().get(place));
      Conversion conversion = split.columns().get(place).conversion();
      conversions[place] = conversion.equals(Conversion.NONE) ? null : conversion;
    }
  }

  @Override
  public boolean read(ColumnBatch.Sink out) throws IOException {
    frame.clear();
    for (Slice slice : frames.next()) {
      slice.appendTo(frame);
    }
    context.progress().accept(Frames.HEADER_BYTES + frame.size());
    int at = 0;
    while (at < frame.size()) {
      clearVectors();
      int rows = 0;
      for (; rows < RowBatch.MAX_ROWS && at < frame.size(); rows++) {
        at = readRow(rows, frame.array(), at);
      }
      out.accept(batch.filled(rows));
      rowsBefore += rows;
    }
    return frames.hasNext();
  }

  private void clearVectors() {
    for (int place = 0; place < vectors.length; place++) {
      ColumnVector vector = vectors[place];
      if (vector != null && conversions[place] == null) {
        vector.pointInto(frame.array());
      } else if (vector != null) {
        vector.clear();
      }
    }
  }

  /** Returns the index after the row. */
  private int readRow(int row, byte[] bytes, int from) {
    int at = from;
    for (int place = 0; place < vectors.length; place++) {
      ColumnVector vector = vectors[place];
      boolean isMarked = Bytes.isNull(bytes, at);
      if (isMarked) {
        at += 2;
        if (bytes[at - 1] == SpoolWriter.NULL) {
          if (vector != null) {
            vector.setNulls(1L << row);
          }
          continue;
        }
      }
      int start = Bytes.contentStart(bytes, at);
      at = Bytes.contentEnd(bytes, at);
      Conversion conversion = conversions[place];
      if (vector != null && conversion == null) {
        vector.set(row, start, at);
      } else if (vector != null && conversion != null) {
        Bytes own = vector.buffer();
        int before = own.size();
        (isMarked ? Conversion.NONE : conversion).apply(bytes, start, at, own);
        vector.set(row, before, own.size());
      }
    }
    return at;
  }

  @Override
  public RowLocation of(int row) {
    return context.at(line(row), SpooledTable.describeRow(table.name(), line(row)));
  }

  @Override
  public long line(int row) {
    return rowsBefore + row + 1;
  }

  @Override
  public boolean haveOwnLines() {
    return true;
  }

  @Override
  public boolean areOnLinesInTurn() {
    return true;
  }

  /** Only the columns that the job needs are known. */
  @Override
  public String source(int row) {
    return batch.describe(row, table.schema().names()::get);
  }

  @Override
  public void close() throws IOException {
    files.close();
  }
}
