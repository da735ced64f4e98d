package dev.joist.table.typed;

import static java.util.Objects.requireNonNullElseGet;

import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.value.UnfitValueException;
import dev.joist.table.BatchReader;
import dev.joist.table.ColumnBatch;
import dev.joist.table.ColumnRequest;
import dev.joist.table.ScanContext;
import dev.joist.table.audit.DataFaultException;
import dev.joist.table.audit.RowLocation;
import dev.joist.table.file.MalformedFileException;
import dev.joist.words.Phrases;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.io.function.Uncheck;

/** Gathers {@link TypedRows} into batches of columns, and says where a failure was. */
public final class TypedReader implements BatchReader, ColumnBatch.Places {
  private static final int BATCHES_PER_READ = 16;
  private static final int MAX_BATCH_BYTES = 1 << 20;
  private static final int NO_FIELD = -1;

  private final TypedTable table;
  private final TypedRows rows;
  private final ScanContext context;
  private final ColumnBatch batch;
  private final int[] fields;

  /** The values of each of those fields. */
  private final ColumnVector[] values;

  private long firstRow;
  private long done;
  private int count;
  private int current = NO_FIELD;

  /** Reads these {@link TypedTable#fieldsOf fields} of the rows, and closes the rows in the end. */
  public TypedReader(
      TypedTable table,
      List<Integer> fields,
      TypedRows rows,
      ColumnRequest request,
      ScanContext context) {
    this.table = table;
    this.rows = rows;
    this.context = context;
    batch = new ColumnBatch(request, table.name(), table.schema().types(), this);
    this.fields = fields.stream().mapToInt(Integer::intValue).toArray();
    values =
        fields.stream()
            .map(
                field ->
                    requireNonNullElseGet(batch.columns().get(field), () -> new ColumnVector(0)))
            .toArray(ColumnVector[]::new);
  }

  @Override
  public boolean read(ColumnBatch.Sink out) throws IOException {
    try {
      boolean more = true;
      for (int read = 0; read < BATCHES_PER_READ && more; read++) {
        more = fill();
        if (count > 0) {
          batch.columns().forEach(this::pointIntoField);
          out.accept(batch.filled(count));
          done += count;
        }
      }
      return more;
    } catch (UncheckedIOException failure) {
      // Counting the rows before this split may come upon damage there.
      throw failure.getCause() instanceof MalformedFileException earlier
          ? new DataFaultException(
              context.at(Long.MAX_VALUE, table.name() + ": " + earlier.getMessage()))
          : failure.getCause();
    }
  }

  private boolean fill() throws IOException {
    try {
      return MalformedFileException.decoding("the data", this::decodeOrRefuse);
    } catch (MalformedFileException malformed) {
      String column =
          current == NO_FIELD
              ? ""
              : ", column " + Phrases.quoted(table.columns().get(current).name());
      throw new DataFaultException(
          context.at(
              line(count),
              "%s, %s, row %s%s: %s"
                  .formatted(
                      table.name(), rows.part(), line(count), column, malformed.getMessage())));
    }
  }

  private boolean decodeOrRefuse() throws IOException {
    try {
      return decode();
    } catch (UnfitValueException unfit) {
      throw new MalformedFileException(String.valueOf(unfit.getMessage()));
    }
  }

  private boolean decode() throws IOException {
    for (ColumnVector vector : values) {
      vector.clear();
    }
    long bytes = 0;
    for (count = 0; count < RowBatch.MAX_ROWS && bytes < MAX_BATCH_BYTES; count++) {
      current = NO_FIELD;
      if (!rows.next()) {
        return false;
      }
      for (int at = 0; at < fields.length; at++) {
        current = fields[at];
        Bytes out = values[at].buffer();
        int start = out.size();
        if (rows.add(current, out)) {
          values[at].set(count, start, out.size());
        } else {
          values[at].setNulls(1L << count);
        }
        bytes += out.size() - start;
      }
    }
    return true;
  }

  /** Fills a column that is a member of a struct, by pointing into the values of its field. */
  private void pointIntoField(int number, ColumnVector into) {
    TypedTable.Selection column = table.columns().get(number);
    if (column.members().isEmpty()) {
      return;
    }
    ColumnVector whole = values[Arrays.binarySearch(fields, column.field())];
    byte[] bytes = whole.bytes();
    into.pointInto(bytes);
    for (int row = 0; row < count; row++) {
      boolean isNull = whole.isNull(row);
      int start = whole.start(row);
      for (int depth = 0; depth < column.members().size() && !isNull; depth++) {
        int at = Bytes.skipNullable(bytes, start, column.members().get(depth));
        isNull = Bytes.isNull(bytes, at);
        start = Bytes.contentStart(bytes, at);
        into.set(row, start, Bytes.contentEnd(bytes, at));
      }
      into.setNulls(isNull ? 1L << row : 0);
    }
  }

  @Override
  public RowLocation of(int row) {
    return context.at(line(row), table.name() + ", row " + line(row));
  }

  @Override
  public long line(int row) {
    if (firstRow == 0) {
      firstRow = Uncheck.get(rows::firstRow);
    }
    return firstRow + done + row;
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
    return batch.describe(row, column -> table.columns().get(column).name());
  }

  @Override
  public void close() throws IOException {
    rows.close();
  }
}
