package dev.joist.kernel.pass;

import dev.joist.kernel.key.Readings;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.key.VectorEncoder;
import dev.joist.kernel.row.BadValueException;
import dev.joist.kernel.row.BinaryCellEncoder;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.row.Fields;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.stats.LateFaults;
import dev.joist.kernel.stats.RowAddress;
import dev.joist.kernel.type.ColumnType;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Turns the rows that one pass has left into rows of the next. The first cells of both layouts are
 * the same, and are only pointed at. The key and the other cells are made of the {@link
 * PendingValues}. For one thread.
 */
public final class LeftoverDecoder {
  private final PendingValues pending;
  private final int sharedCells;
  private final int pendingCell;
  private final int firstHead;
  private final RowLayout own;
  private final LateFaults faults;
  private final RowBatch.Sink out;
  private final RowBatch stored;
  private final RowBatch rows;
  private final ColumnVector[] columns;
  private final VectorEncoder encoder;
  private final Bytes heads = new Bytes();
  private final Bytes discarded = new Bytes();
  private final int[] origins;
  private final Fields values = new Fields();
  private long refused;

  /**
   * A decoder of rows that were stored in one layout, and are wanted in another.
   *
   * @param sharedCells how many cells the two begin with alike
   */
  public LeftoverDecoder(
      RowLayout before,
      RowLayout after,
      int sharedCells,
      PendingValues pending,
      LateFaults faults,
      RowBatch.Sink out) {
    this.pending = pending;
    this.sharedCells = sharedCells;
    this.faults = faults;
    this.out = out;
    pendingCell = before.numberOf(pending.cell());
    firstHead = before.numberOf(PassRole.FIRST_HEAD);
    stored = before.newBatch();
    rows = after.newBatch();
    columns = new ColumnVector[pending.cell().columns().size()];
    Arrays.setAll(columns, column -> new ColumnVector(Fields.NULL));
    origins = new int[columns.length];
    own =
        new RowLayout(
            after.key(),
            after.cells().subList(sharedCells, after.cells().size()),
            false,
            RowLayout.Keys.ACTUAL,
            after.comparedCells().stream()
                .filter(cell -> cell >= sharedCells)
                .map(cell -> cell - sharedCells)
                .toList());
    encoder = newEncoder(own);
  }

  private VectorEncoder newEncoder(RowLayout layout) {
    return new VectorEncoder(
        layout,
        number -> {
          int place = pending.cell().columns().indexOf(number);
          ColumnType type = pending.cell().forms().get(place).type();
          return new VectorEncoder.Column(columns[place], type, type);
        });
  }

  public void decode(Bytes records) throws IOException {
    for (int at = 0; at < records.size(); ) {
      at = stored.read(records, at);
      for (int first = 0; first < stored.count(); ) {
        int end = fillColumns(first);
        encode(first, end);
        first = end;
      }
    }
  }

  /**
   * A vector has one origin, so this takes rows only while theirs stay the same. Returns their end.
   */
  private int fillColumns(int first) {
    byte[] bytes = stored.cellBytes(pendingCell);
    for (ColumnVector column : columns) {
      column.pointInto(bytes);
    }
    Arrays.fill(origins, Fields.NULL);
    for (int row = first; row < stored.count(); row++) {
      int at = Span.start(stored.cell(pendingCell, row));
      for (int place = 0; place < columns.length; place++) {
        int origin = BinaryCellEncoder.origin(bytes, at);
        int start = BinaryCellEncoder.start(bytes, at);
        at = BinaryCellEncoder.end(bytes, at);
        if (origin == Fields.NULL) {
          columns[place].setNulls(1L << (row - first));
        } else if (origins[place] == Fields.NULL || origins[place] == origin) {
          origins[place] = origin;
          columns[place].setOrigin(origin);
          columns[place].set(row - first, start, at);
        } else {
          return row;
        }
      }
    }
    return stored.count();
  }

  private void encode(int first, int end) throws IOException {
    refused = 0;
    long run = -1L >>> (Long.SIZE - (end - first));
    encoder.encode(
        end - first,
        0,
        null,
        made -> passOn(made, (run & ~refused) << first),
        (row, bad) -> {
          refused |= 1L << row;
          faults.add(blame(first + row, row), () -> bad, pending.maxFaults());
        });
  }

  private void passOn(RowBatch made, long kept) throws IOException {
    faults.noteGoodRow();
    rows.selectKeys(made);
    for (int cell = 0; cell < rows.cells(); cell++) {
      if (cell < sharedCells) {
        rows.setCells(cell, stored, cell, kept);
      } else {
        rows.setCells(cell, made, cell - sharedCells, made.all());
      }
    }
    if (stored.emptyCells(firstHead) != 0) {
      keepHeads(kept);
    }
    out.accept(rows);
  }

  private void keepHeads(long kept) {
    heads.clear();
    int to = 0;
    for (long rest = kept; rest != 0; rest &= rest - 1) {
      int start = heads.size();
      stored.writeHead(Long.numberOfTrailingZeros(rest), heads);
      rows.setCell(firstHead, to++, Span.of(start, heads.size()));
    }
    rows.moveCells(firstHead, heads.array());
  }

  /**
   * A row of an earlier join has an address in each input. Returns that of the input whose value is
   * bad.
   */
  private RowAddress blame(int storedRow, int row) {
    BinaryCellEncoder.read(
        stored.cellBytes(pendingCell),
        Span.start(stored.cell(pendingCell, storedRow)),
        columns.length,
        values);
    List<RowAddress> addresses =
        IntStream.range(columns.length - pending.addresses(), columns.length)
            .filter(place -> values.origin(place) != Fields.NULL)
            .mapToObj(
                place -> RowAddress.read(values.origin(place), values.bytes(), values.start(place)))
            .toList();
    Readings readings = new Readings(own.key().conventions());
    for (int cell = 0; cell < own.cells().size() && addresses.size() > 1; cell++) {
      try {
        own.cells().get(cell).encoder().write(encoder.ofCell(cell), row, discarded);
        discarded.clear();
      } catch (BadValueException bad) {
        int input = readings.inputOf(encoder.ofCell(cell)[0].origin());
        return addresses.stream()
            .filter(address -> address.input() == input)
            .findFirst()
            .orElse(addresses.get(0));
      }
    }
    return addresses.get(0);
  }
}
