package dev.joist.format.delimited;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.format.delimited.header.FileLayout;
import dev.joist.format.delimited.header.HeaderMatcher;
import dev.joist.format.delimited.scan.Dialect;
import dev.joist.format.delimited.scan.FastPathScanner;
import dev.joist.format.delimited.scan.RecordScanner;
import dev.joist.kernel.key.KeyEncoder;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.key.Spaces;
import dev.joist.kernel.row.BadValueException;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.CellEncoder;
import dev.joist.kernel.row.Fields;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.row.ValueCellEncoder;
import dev.joist.table.RowFilter;
import dev.joist.table.ScanContext;
import dev.joist.table.audit.InputStats;
import dev.joist.table.audit.Omission;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes rows of the records that a {@link FastPathScanner} takes. A key or a cell that already
 * stands in the read buffer as it is wanted is only pointed at, so it is copied once, to where it
 * goes.
 */
final class FastPathRows {
  private final FastPathScanner scanner;
  private final @Nullable HeaderMatcher header;

  /** For each byte, whether a blank value or one of the header's names could begin with it. */
  private final boolean[] doubtfulStarts = new boolean[256];

  private final InputStats stats;
  private final int input;
  private final int width;
  private final KeyEncoder key;
  private final int[] keyColumns;
  private final RowLayout layout;
  private final Cell[] cells;
  private final Fields fields;
  private final RowBatch batch;
  private final IntPredicate isPlain;
  private final List<RowFilter.Placed> filters;
  private final int commentByte;

  /** The records of the batch that a filter leaves out. */
  private long filtered;

  /** The cells whose values can make a record bad. They are encoded as it is taken. */
  private final int[] compared;

  /** The keys and cells of the batch that had to be encoded. */
  private final Bytes encoded = new Bytes();

  @SuppressWarnings("ArrayRecordComponent") // Never changed, and never compared.
  private record Cell(int[] columns, int first, int last, CellEncoder encoder, boolean verbatim) {
    static Cell of(RowLayout.Cell cell, int separator) {
      int[] columns = new int[cell.columns().size()];
      boolean neighbours = true;
      for (int i = 0; i < columns.length; i++) {
        columns[i] = cell.columns().get(i);
        neighbours &= columns[i] == columns[0] + i;
      }
      boolean verbatim =
          neighbours
              && cell.encoder() instanceof DelimitedCellEncoder text
              && text.copiesTextSeparatedBy(separator);
      return new Cell(columns, columns[0], columns[columns.length - 1], cell.encoder(), verbatim);
    }
  }

  private FastPathRows(
      FastPathScanner scanner, FileLayout file, ScanContext context, Cell[] cells, int separator) {
    this.scanner = scanner;
    this.cells = cells;
    header = HeaderMatcher.of(file.header()).orElse(null);
    for (int value = 0; value < doubtfulStarts.length; value++) {
      // An empty value shows the delimiter or the line end after it. Spaces need not be ASCII.
      doubtfulStarts[value] = (byte) value <= '"' || value == separator;
    }
    for (String name : header == null ? List.<String>of() : file.names()) {
      doubtfulStarts[name.isEmpty() ? 0 : name.getBytes(UTF_8)[0] & 0xFF] = true;
    }
    stats = context.stats();
    input = context.input();
    width = file.names().size();
    layout = context.layout();
    key = new KeyEncoder(layout.key());
    keyColumns = layout.key().columns().stream().mapToInt(Integer::intValue).toArray();
    compared =
        IntStream.range(0, cells.length)
            .filter(cell -> cells[cell].encoder().mayRefuse())
            .toArray();
    filters = context.columns().filters();
    String comment = file.dialect().comment();
    commentByte = comment.isEmpty() ? Dialect.NONE : comment.getBytes(UTF_8)[0];
    isPlain =
        compared.length == 0 && filters.isEmpty() && comment.isEmpty() ? this::isData : this::admit;
    fields = new Fields(separator);
    batch = layout.newBatch();
  }

  /** Returns the short cut past a careful scanner, if this file and this layout allow one. */
  static Optional<FastPathRows> of(RecordScanner careful, DelimitedFile file, ScanContext context) {
    RowLayout layout = context.layout();
    int width = file.layout().names().size();
    if (layout.keys() != RowLayout.Keys.ACTUAL || !file.rules().taken().takes(width)) {
      return Optional.empty();
    }
    int separator = careful.fields().separator();
    Cell[] cells = new Cell[layout.cells().size()];
    boolean[] unescaped = new boolean[width];
    for (int column : layout.key().columns()) {
      unescaped[column] = true;
    }
    for (int i = 0; i < cells.length; i++) {
      cells[i] = Cell.of(layout.cells().get(i), separator);
      for (int column : cells[i].columns()) {
        unescaped[column] |= !cells[i].verbatim();
      }
    }
    context.columns().filters().forEach(placed -> unescaped[placed.place()] = true);
    return careful
        .newFastPathScanner(unescaped)
        .map(scanner -> new FastPathRows(scanner, file.layout(), context, cells, separator));
  }

  /**
   * Passes rows on until a record is not plain, or begins at an index of the buffer or later.
   * Returns how many.
   */
  int read(int end, RowBatch.Sink out) throws IOException {
    int total = 0;
    int records;
    do {
      filtered = 0;
      encoded.clear();
      records = scanner.take(end, isPlain);
      total += records;
      fill(records);
      stats.countRows(batch.count());
      stats.countDropped(records - batch.count() - Long.bitCount(filtered));
      if (batch.count() > 0) {
        out.accept(batch);
      }
    } while (records == scanner.maxRecords());
    return total;
  }

  private void fill(int records) {
    batch.begin(records, scanner.bytes());
    if (!key.isVerbatim() || !pointAtKeys()) {
      key.encode(batch, record -> values(record, keyColumns), encoded);
    }
    for (int i = 0; i < cells.length; i++) {
      if (cells[i].verbatim()) {
        pointAtCells(i);
      } else if (cells[i].encoder() instanceof ValueCellEncoder) {
        pointAtValues(i);
      } else if (cells[i].encoder().mayRefuse()) {
        batch.moveCells(i, encoded.array());
      } else {
        encodeCells(i);
      }
    }
    if (filtered != 0) {
      batch.remove(filtered);
      stats.countMoreOmitted(Omission.WHERE, Long.bitCount(filtered));
    }
    layout.finish(batch);
  }

  private boolean admit(int record) {
    if (scanner.bytes()[scanner.start(record, 0)] == commentByte || !isData(record)) {
      return false;
    }
    for (int i = 0; i < filters.size(); i++) {
      int place = filters.get(i).place();
      if (!filters
          .get(i)
          .filter()
          .holds(scanner.bytes(), valueStart(record, place), valueEnd(record, place))) {
        // The careful scanner quotes the first, with its line.
        filtered |= stats.omitted(Omission.WHERE) > 0 ? 1L << record : 0;
        return filtered != 0;
      }
    }
    return encodeCompared(record);
  }

  /** Returns false if a value is bad, which the careful scanner then reports with its line. */
  private boolean encodeCompared(int record) {
    try {
      for (int number : compared) {
        Cell cell = cells[number];
        int start = encoded.size();
        cell.encoder().write(values(record, cell.columns()), cell.columns(), encoded);
        batch.setCell(number, record, Span.of(start, encoded.size()));
      }
      return true;
    } catch (BadValueException bad) {
      return false;
    }
  }

  /** Returns false if a record could be blank, or a repeated header. */
  @SuppressWarnings("ShortCircuitBoolean") // Either byte alone would be hard to predict.
  private boolean isData(int record) {
    // Nearly every row is settled by these two bytes, in one branch that the processor can predict.
    byte[] bytes = scanner.bytes();
    boolean first = doubtfulStarts[bytes[scanner.start(record, 0)] & 0xFF];
    boolean last = doubtfulStarts[bytes[scanner.start(record, width - 1)] & 0xFF];
    return !(first & last) || (!mayRepeatHeader(record) && hasValue(record));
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

  private boolean pointAtKeys() {
    byte[] bytes = scanner.bytes();
    int column = keyColumns[0];
    boolean all = true;
    for (int record = 0; record < batch.count(); record++) {
      all &=
          key.pointAt(
              batch, record, input, bytes, valueStart(record, column), valueEnd(record, column));
    }
    return all;
  }

  private void pointAtCells(int number) {
    int first = cells[number].first();
    int last = cells[number].last();
    for (int record = 0; record < batch.count(); record++) {
      batch.setCell(
          number, record, Span.of(scanner.start(record, first), scanner.end(record, last)));
    }
  }

  private void encodeCells(int number) {
    Cell cell = cells[number];
    for (int record = 0; record < batch.count(); record++) {
      int start = encoded.size();
      cell.encoder().write(values(record, cell.columns()), cell.columns(), encoded);
      batch.setCell(number, record, Span.of(start, encoded.size()));
    }
    batch.moveCells(number, encoded.array());
  }

  private void pointAtValues(int number) {
    int column = cells[number].first();
    for (int record = 0; record < batch.count(); record++) {
      batch.setCell(number, record, Span.of(valueStart(record, column), valueEnd(record, column)));
    }
  }

  /** Returns fields in which only these columns are defined. */
  private Fields values(int record, int[] columns) {
    fields.reset(scanner.bytes());
    for (int column : columns) {
      int quotes = scanner.quotes(record, column);
      int from = scanner.start(record, column) + quotes;
      fields.set(column, from, scanner.end(record, column) - quotes, input, quotes == 0);
    }
    return fields;
  }

  private int valueStart(int record, int column) {
    return scanner.start(record, column) + scanner.quotes(record, column);
  }

  private int valueEnd(int record, int column) {
    return scanner.end(record, column) - scanner.quotes(record, column);
  }
}
