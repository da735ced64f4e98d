package dev.joist.kernel.row;

import dev.joist.job.Side;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;

/** One shape of output row: cells of the two sides, with fixed bytes around and between them. */
public final class RowTemplate implements Serializable {
  private static final long serialVersionUID = 1L;

  public static final int NO_CELL = -1;

  /** What a piece may write besides its cell: a length, a word, and the excess of a short copy. */
  private static final int PIECE_BYTES = 1 + Long.BYTES + Bytes.SHORT_COPY_BYTES;

  private final Piece[] pieces;

  /**
   * A cell, if any, and then up to eight fixed bytes, which one store of a word writes.
   *
   * @param opens whether this piece begins a length-prefixed stretch
   * @param closes whether that stretch ends with this piece
   */
  private record Piece(
      boolean opens, boolean fromLeft, int cell, long word, int wordBytes, boolean closes)
      implements Serializable {
    static final Piece NOTHING = new Piece(false, true, NO_CELL, 0, 0, false);

    boolean hasLeftCell() {
      return fromLeft && cell != NO_CELL;
    }

    /** Returns whether it is a cell and one byte. */
    boolean isLine() {
      return cell != NO_CELL && wordBytes == 1 && !opens;
    }

    Piece withoutCell() {
      return new Piece(opens, fromLeft, NO_CELL, word, wordBytes, closes);
    }

    Piece followedBy(byte value) {
      long longer = word | (value & 0xFFL) << (Byte.SIZE * wordBytes);
      return new Piece(opens, fromLeft, cell, longer, wordBytes + 1, closes);
    }

    /** Writes at an index, and returns the index after it. */
    int write(byte[] bytes, long span, Bytes out, int at, int lengthAt) {
      int length = Span.length(span);
      byte[] into = out.arrayWithRoom(at, length + PIECE_BYTES);
      if (cell != NO_CELL) {
        Bytes.copy(bytes, Span.start(span), into, at, length);
      }
      Swar.setWord(into, at + length, word);
      int end = at + length + wordBytes;
      if (!closes) {
        return end;
      }
      out.truncate(end);
      out.closeLength(lengthAt);
      return out.size();
    }

    Piece closing() {
      return new Piece(opens, fromLeft, cell, word, wordBytes, true);
    }
  }

  private RowTemplate(Piece[] pieces) {
    this.pieces = pieces;
  }

  public void write(Row left, Row right, Bytes out) {
    int at = out.size();
    int lengthAt = 0;
    for (Piece piece : pieces) {
      Row row = piece.fromLeft() ? left : right;
      long cell = piece.cell() == NO_CELL ? 0 : row.cell(piece.cell());
      lengthAt = piece.opens() ? at++ : lengthAt;
      at = piece.write(row.bytes(), cell, out, at, lengthAt);
    }
    out.truncate(at);
  }

  /** Writes a set of rows. Each is made from the rows at the same index of the two batches. */
  public void write(RowBatch left, RowBatch right, long rows, RowBuffer to) throws IOException {
    if (pieces.length == 1 && pieces[0].isLine()) {
      writeLines(pieces[0].fromLeft() ? left : right, rows, to);
      return;
    }
    for (long rest = rows; rest != 0; rest &= rest - 1) {
      write(left, right, Long.numberOfTrailingZeros(rest), to.bytes());
      to.endRow();
    }
  }

  /**
   * Lines that follow each other where they were read, and end alike there, are copied together.
   */
  private void writeLines(RowBatch batch, long rows, RowBuffer to) throws IOException {
    Piece line = pieces[0];
    byte[] bytes = batch.cellBytes(line.cell());
    for (long rest = rows; rest != 0; ) {
      long first = batch.cell(line.cell(), Long.numberOfTrailingZeros(rest));
      int end = Span.end(first);
      for (rest &= rest - 1; rest != 0; rest &= rest - 1) {
        long next = batch.cell(line.cell(), Long.numberOfTrailingZeros(rest));
        if (Span.start(next) != end + 1 || bytes[end] != (byte) line.word()) {
          break;
        }
        end = Span.end(next);
      }
      Bytes out = to.bytes();
      out.truncate(line.write(bytes, Span.of(Span.start(first), end), out, out.size(), 0));
      to.endRow();
    }
  }

  public void write(RowBatch left, RowBatch right, int row, Bytes out) {
    int at = out.size();
    int lengthAt = 0;
    for (Piece piece : pieces) {
      RowBatch batch = piece.fromLeft() ? left : right;
      long cell = piece.cell() == NO_CELL ? 0 : batch.cell(piece.cell(), row);
      lengthAt = piece.opens() ? at++ : lengthAt;
      at = piece.write(batch.cellBytes(piece.cell()), cell, out, at, lengthAt);
    }
    out.truncate(at);
  }

  /** Returns a template for each stretch, which writes it without its length. */
  public List<RowTemplate> stretches() {
    List<RowTemplate> stretches = new ArrayList<>();
    List<Piece> bare = new ArrayList<>();
    for (Piece piece : pieces) {
      bare.add(
          new Piece(false, piece.fromLeft(), piece.cell(), piece.word(), piece.wordBytes(), false));
      if (piece.closes()) {
        stretches.add(new RowTemplate(bare.toArray(new Piece[0])));
        bare.clear();
      }
    }
    return stretches;
  }

  /** Returns whether it writes a cell of the right. */
  public boolean hasRightCell() {
    for (Piece piece : pieces) {
      if (piece.cell() != NO_CELL && !piece.fromLeft()) {
        return true;
      }
    }
    return false;
  }

  /** Returns whether it writes no cell. */
  public boolean isConstant() {
    for (Piece piece : pieces) {
      if (piece.cell() != NO_CELL) {
        return false;
      }
    }
    return true;
  }

  /** Returns the left's cells that it writes, in order. */
  public int[] leftCells() {
    return Arrays.stream(pieces).filter(Piece::hasLeftCell).mapToInt(Piece::cell).toArray();
  }

  /** Returns a copy of this template that leaves out the left's cells. */
  public RowTemplate withoutLeftCells() {
    return new RowTemplate(
        Arrays.stream(pieces)
            .map(piece -> piece.hasLeftCell() ? piece.withoutCell() : piece)
            .filter(piece -> !piece.equals(Piece.NOTHING))
            .toArray(Piece[]::new));
  }

  /**
   * Returns the cell's number if the template writes one cell of this side and nothing else.
   * Otherwise returns {@link #NO_CELL}.
   */
  public int onlyCell(Side side) {
    Piece first = pieces[0];
    return pieces.length == 1 && first.wordBytes() == 0 && first.fromLeft() == (side == Side.LEFT)
        ? first.cell()
        : NO_CELL;
  }

  /** Builds a template from left to right. */
  public static final class Builder {
    private final Deque<Piece> pieces = new ArrayDeque<>();
    private boolean opening;

    public void constant(byte[] bytes) {
      for (byte value : bytes) {
        if (opening || pieces.isEmpty() || pieces.getLast().wordBytes() == Long.BYTES) {
          cell(Side.LEFT, NO_CELL);
        }
        pieces.add(pieces.removeLast().followedBy(value));
      }
    }

    public void cell(Side side, int cell) {
      pieces.add(new Piece(opening, side == Side.LEFT, cell, 0, 0, false));
      opening = false;
    }

    /**
     * Begins a length-prefixed stretch, like {@link Bytes#openLength}. If a template has any
     * stretch, all its content must be inside stretches.
     */
    public void openLength() {
      opening = true;
    }

    public void closeLength() {
      if (opening) {
        cell(Side.LEFT, NO_CELL);
      }
      pieces.add(pieces.removeLast().closing());
    }

    public RowTemplate build() {
      return new RowTemplate(pieces.toArray(new Piece[0]));
    }
  }
}
