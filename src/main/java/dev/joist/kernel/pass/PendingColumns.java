package dev.joist.kernel.pass;

import static java.util.Objects.requireNonNull;

import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.key.VectorEncoder;
import dev.joist.kernel.row.BinaryCellEncoder;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.row.Fields;
import dev.joist.kernel.row.ReversibleCellEncoder;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.RowTemplate;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.stats.RowAddress;
import dev.joist.kernel.type.ColumnType;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Takes the {@link PendingValues} of a batch's rows apart into columns. For one thread. */
final class PendingColumns {
  private final PendingValues pending;
  private final RowBatch rows;
  private final int carriedCell;
  private final ColumnVector[] carried;
  private final int[] origins;
  private final int textCell;

  /** For each value of the text, its vector if it is wanted. */
  private final @Nullable ColumnVector[] ofText;

  private final Bytes decoded = new Bytes();
  private final Fields values = new Fields();

  PendingColumns(PendingValues pending, RowLayout layout, RowBatch rows) {
    this.pending = pending;
    this.rows = rows;
    carriedCell = layout.numberOf(pending.cell());
    carried = new ColumnVector[pending.cell().columns().size()];
    Arrays.setAll(carried, column -> new ColumnVector(Fields.NULL));
    origins = new int[carried.length];
    PendingValues.Text text = pending.text();
    textCell = text == null ? RowTemplate.NO_CELL : layout.numberOf(text.cell());
    ofText = new ColumnVector[text == null ? 0 : text.cell().columns().size()];
    if (text != null) {
      text.columns()
          .forEach(
              column ->
                  ofText[text.cell().columns().indexOf(column)] = new ColumnVector(text.origin()));
    }
  }

  /** Returns the vector of the side's column of this number. */
  VectorEncoder.Column column(int number) {
    int place = pending.cell().columns().indexOf(number);
    if (place < 0) {
      return new VectorEncoder.Column(
          requireNonNull(ofText[requireNonNull(pending.text()).cell().columns().indexOf(number)]),
          ColumnType.Simple.TEXT,
          ColumnType.Simple.TEXT);
    }
    ColumnType type = pending.cell().forms().get(place).type();
    return new VectorEncoder.Column(carried[place], type, type);
  }

  /** Fills the vectors with the batch's rows from one on, as far as it can. Returns their end. */
  int fill(int first) {
    int end = carried.length == 0 ? rows.count() : fillCarried(first);
    PendingValues.Text text = pending.text();
    if (text != null) {
      fillFromText((ReversibleCellEncoder) text.cell().encoder(), first, end);
    }
    return end;
  }

  /** A vector has one origin, so this takes rows only while theirs stay the same. */
  private int fillCarried(int first) {
    byte[] bytes = rows.cellBytes(carriedCell);
    for (ColumnVector column : carried) {
      column.pointInto(bytes);
    }
    Arrays.fill(origins, Fields.NULL);
    for (int row = first; row < rows.count(); row++) {
      int at = Span.start(rows.cell(carriedCell, row));
      for (int place = 0; place < carried.length; place++) {
        int origin = BinaryCellEncoder.origin(bytes, at);
        int start = BinaryCellEncoder.start(bytes, at);
        at = BinaryCellEncoder.end(bytes, at);
        if (origin == Fields.NULL) {
          carried[place].setNulls(1L << (row - first));
        } else if (origins[place] == Fields.NULL || origins[place] == origin) {
          origins[place] = origin;
          carried[place].setOrigin(origin);
          carried[place].set(row - first, start, at);
        } else {
          return row;
        }
      }
    }
    return rows.count();
  }

  private void fillFromText(ReversibleCellEncoder encoder, int first, int end) {
    decoded.clear();
    for (int row = first; row < end; row++) {
      encoder.decode(rows.cellBytes(textCell), rows.cell(textCell, row), decoded);
    }
    byte[] bytes = decoded.array();
    for (ColumnVector column : ofText) {
      if (column != null) {
        column.pointInto(bytes);
      }
    }
    for (int row = 0, at = 0; row < end - first; row++) {
      for (ColumnVector column : ofText) {
        long value = Span.content(bytes, at);
        at = Span.end(value);
        if (column != null) {
          column.set(row, value);
        }
      }
    }
  }

  /** Returns a row's address in each input that it comes from, if rows carry any. */
  List<RowAddress> addresses(int row) {
    if (pending.addresses() == 0) {
      return List.of();
    }
    BinaryCellEncoder.read(
        rows.cellBytes(carriedCell),
        Span.start(rows.cell(carriedCell, row)),
        carried.length,
        values);
    return IntStream.range(carried.length - pending.addresses(), carried.length)
        .filter(place -> values.origin(place) != Fields.NULL)
        .mapToObj(
            place -> RowAddress.read(values.origin(place), values.bytes(), values.start(place)))
        .toList();
  }
}
