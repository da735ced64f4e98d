package dev.joist.kernel.key;

import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.CellEncoder;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.row.VerbatimText;
import dev.joist.kernel.type.ColumnType;
import java.util.ArrayList;
import java.util.List;

/**
 * Makes a cell of {@link VerbatimText} without looking at its values. A cell that is one run of
 * columns is only pointed at. For one thread.
 */
public final class VerbatimCell {
  private static final int CONSTANT = -1;
  private static final int COMPUTED = -2;

  private final Piece[] pieces;
  private final CellEncoder encoder;
  private final byte[] delimiter;

  /**
   * A run of the file's columns, or else one column that the file lacks.
   *
   * @param values that column, if it is computed
   * @param constant its text, if all rows share that
   */
  @SuppressWarnings("ArrayRecordComponent") // Never changed, and never compared.
  private record Piece(int first, int last, ColumnVector[] values, byte[] constant) {}

  /**
   * Returns whether a cell has stored columns, and its encoder would write their text with this
   * delimiter as it stands.
   */
  public static boolean suits(RowLayout.Cell cell, int delimiter, int firstComputed) {
    boolean hasStored = false;
    for (int i = 0; i < cell.columns().size(); i++) {
      if (cell.columns().get(i) < firstComputed) {
        if (cell.forms().get(i).type() != ColumnType.Simple.TEXT) {
          return false;
        }
        hasStored = true;
      }
    }
    return hasStored && cell.encoder().copiesTextSeparatedBy(delimiter);
  }

  /**
   * A maker of a cell that {@link #suits}.
   *
   * @param values each of the cell's columns
   * @param width how many columns the file has itself. Any other that is stored has one value for
   *     all rows.
   * @param firstComputed the number from which on columns are computed
   */
  VerbatimCell(RowLayout.Cell cell, ColumnVector[] values, int width, int firstComputed) {
    encoder = cell.encoder();
    delimiter = cell.encoder().delimiter();
    List<Integer> columns = cell.columns();
    List<Piece> all = new ArrayList<>();
    for (int from = 0, to; from < columns.size(); from = to) {
      to = from + 1;
      Bytes constant = new Bytes();
      ColumnVector[] own = {values[from]};
      if (columns.get(from) >= firstComputed) {
        all.add(new Piece(COMPUTED, COMPUTED, own, constant.toArray()));
        continue;
      }
      if (columns.get(from) >= width) {
        encoder.write(own, 0, constant);
        all.add(new Piece(CONSTANT, CONSTANT, own, constant.toArray()));
        continue;
      }
      while (to < columns.size()
          && columns.get(to) < width
          && columns.get(to) == columns.get(to - 1) + 1) {
        to++;
      }
      all.add(new Piece(columns.get(from), columns.get(to - 1), own, constant.toArray()));
    }
    pieces = all.toArray(Piece[]::new);
  }

  /**
   * Sets one cell of every row of a batch. If that takes several pieces, they are put together in a
   * buffer.
   */
  void set(VerbatimText text, RowBatch batch, int cell, Bytes buffer) {
    if (pieces.length == 1 && pieces[0].first() != CONSTANT) {
      point(text, batch, cell);
    } else {
      copy(text, batch, cell, buffer);
    }
  }

  private void point(VerbatimText text, RowBatch batch, int cell) {
    int first = pieces[0].first();
    int last = pieces[0].last();
    for (int row = 0; row < batch.count(); row++) {
      batch.setCell(cell, row, text.span(row, first, last));
    }
    batch.moveCells(cell, text.bytes());
  }

  private void copy(VerbatimText text, RowBatch batch, int cell, Bytes buffer) {
    byte[] bytes = text.bytes();
    for (int row = 0; row < batch.count(); row++) {
      int start = buffer.size();
      for (int i = 0; i < pieces.length; i++) {
        if (i > 0) {
          buffer.add(delimiter);
        }
        if (pieces[i].first() == CONSTANT) {
          buffer.add(pieces[i].constant());
        } else if (pieces[i].first() == COMPUTED) {
          encoder.write(pieces[i].values(), row, buffer);
        } else {
          long run = text.span(row, pieces[i].first(), pieces[i].last());
          buffer.add(bytes, Span.start(run), Span.end(run));
        }
      }
      batch.setCell(cell, row, Span.of(start, buffer.size()));
    }
    batch.moveCells(cell, buffer.array());
  }
}
