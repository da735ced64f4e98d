package dev.joist.format.delimited;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.joist.format.delimited.header.FileLayout;
import dev.joist.format.delimited.header.HeaderMatcher;
import dev.joist.format.delimited.scan.FastPathScanner;
import dev.joist.format.delimited.scan.RecordScanner;
import dev.joist.kernel.key.Spaces;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.table.ColumnBatch;
import dev.joist.table.ColumnRequest;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Hands on the records that a {@link FastPathScanner} takes. Nothing is copied: the batch points
 * into the read buffer.
 */
final class FastPathRows implements ScannedRows {
  private final FastPathScanner scanner;

  private final @Nullable HeaderMatcher header;

  private final int width;
  private final int[] valueColumns;
  private final ColumnVector[] values;
  private final ColumnBatch batch;
  private final FastPathScanner.Screen screen;

  /** The fast path of a careful scanner that has a {@link RecordScanner#fastPathDelimiter}. */
  FastPathRows(RecordScanner careful, FileLayout file, ColumnRequest request, ColumnBatch batch) {

    this.batch = batch;

    int delimiter = careful.fastPathDelimiter();
    width = file.names().size();
    valueColumns =
        request.valuesBesideText(delimiter).stream()
            .mapToInt(Integer::intValue)
            .filter(column -> column < width)
            .toArray();
    values = new ColumnVector[valueColumns.length];

    for (int i = 0; i < values.length; i++) {
      values[i] = requireNonNull(batch.columns().get(valueColumns[i]));
    }
    scanner = careful.newFastPathScanner(width, request.mayReject());
    header = HeaderMatcher.of(file.header()).orElse(null);
    byte[] comment = file.dialect().comment().getBytes(UTF_8);
    byte[] firstStarts = doubtfulStarts(delimiter);
    byte[] secondStarts = firstStarts.clone();
    if (comment.length > 0) {
      firstStarts[comment[0] & 0xFF] = 1;
      Arrays.fill(secondStarts, (byte) 1);
    }
    screen =
        new FastPathScanner.Screen(
            firstStarts,
            secondStarts,
            record ->
                (comment.length == 0 || scanner.bytes()[scanner.start(record, 0)] != comment[0])
                    && isData(record));
  }

  /** Marks the bytes with which a blank value or one of the header's names could begin. */
  private byte[] doubtfulStarts(int delimiter) {
    byte[] doubtful = new byte[256];
    for (int value = 0; value < doubtful.length; value++) {
      // An empty value shows the delimiter or the line end after it. Spaces need not be ASCII.
      doubtful[value] = (byte) ((byte) value <= '"' || value == delimiter ? 1 : 0);
    }
    for (String name : header == null ? List.<String>of() : header.texts()) {
      doubtful[name.isEmpty() ? 0 : name.getBytes(UTF_8)[0] & 0xFF] = 1;
    }
    return doubtful;
  }

  /**
   * Passes rows on until a record needs the careful scanner, or begins at an index of the buffer or
   * later. Returns how many.
   */
  int read(int end, ColumnBatch.Sink out) throws IOException {
    int total = 0;
    int records;
    do {
      records = scanner.take(end, screen);
      total += records;
      for (int i = 0; i < values.length; i++) {
        scanner.fill(valueColumns[i], records, values[i]);
      }
      out.accept(batch.filled(records, scanner));
    } while (records == scanner.maxRecords());
    return total;
  }

  @Override
  public long line(int row) {
    return scanner.firstLine() + row;
  }

  @Override
  public String source(int row) {
    return scanner.source(row);
  }

  /** Returns false if a record could be blank, or a repeated header. */
  private boolean isData(int record) {
    return !mayRepeatHeader(record) && hasValue(record);
  }

  private boolean mayRepeatHeader(int record) {
    if (header == null) {
      return false;
    }
    for (int column = 0; column < width; column++) {
      if (!header.mayBeName(
          scanner.bytes(), valueStart(record, column), valueEnd(record, column))) {
        return false;
      }
    }
    return true;
  }

  private boolean hasValue(int record) {
    byte[] bytes = scanner.bytes();
    for (int column = 0; column < width; column++) {
      int to = valueEnd(record, column);
      if (Spaces.skip(bytes, valueStart(record, column), to) < to) {
        return true;
      }
    }
    return false;
  }

  private int valueStart(int record, int column) {
    return scanner.start(record, column) + scanner.quotes(record, column);
  }

  private int valueEnd(int record, int column) {
    return scanner.end(record, column) - scanner.quotes(record, column);
  }
}
