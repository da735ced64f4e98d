package dev.joist.kernel.row;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Up to 64 rows that are processed together, so that each operation is one short loop and the cache
 * misses of different rows overlap.
 *
 * <p>A batch copies no bytes. It holds the {@link Span} of each key and cell in the buffers of
 * whoever fills it, and is valid until it is refilled. A set of its rows is a {@code long} with one
 * bit for each row.
 */
public final class RowBatch {
  public static final int MAX_ROWS = Long.SIZE;

  private static final int KEYS = 0;

  /** The keys lie in one array, and so does each column of cells. */
  private final byte[][] arrays;

  /** Column after column, with the keys first. */
  private final long[] spans;

  private final long[] hashes = new long[MAX_ROWS];

  /** Where each row begins and the last ends, if they were read in their encoded form. */
  private final int[] starts = new int[MAX_ROWS + 1];

  private final Row cursor;
  private final Bytes cursorBytes = new Bytes();
  private @Nullable Columns columns;
  private boolean encoded;

  /** Whether they were gathered, so that each begins at its start but need not end at the next. */
  private boolean gathered;

  private int count;
  private long missing;
  private long labelled;
  private long rounded;

  /** Takes a batch, which is valid only during the call. */
  public interface Sink {
    void accept(RowBatch rows) throws IOException;

    /** Returns whether it may be given a batch that {@link #hasColumns}. */
    default boolean takesColumns() {
      return false;
    }

    /** Returns whether it must be given batches whose keys are hashed. */
    default boolean needsHashes() {
      return true;
    }
  }

  /** The source columns of a batch whose cells have not been encoded yet. */
  public interface Columns {
    ColumnVector[] ofCell(int cell);

    /** Sets one cell of every row of the batch. */
    void encodeCell(int cell);
  }

  public RowBatch(int cells) {
    arrays = new byte[1 + cells][];
    spans = new long[arrays.length * MAX_ROWS];
    cursor = new Row(cells);
  }

  /** Passes on all the encoded rows of a buffer. */
  public void readAll(Bytes rows, Sink sink) throws IOException {
    for (int at = 0; at < rows.size(); ) {
      at = read(rows, at);
      hashKeys();
      sink.accept(this);
    }
  }

  /** Moves to the encoded rows at an index, and returns the index of those that follow. */
  public int read(Bytes rows, int from) {
    byte[] bytes = rows.array();
    begin(0, bytes);
    int at = from;
    int row = 0;
    for (; row < MAX_ROWS && at < rows.size(); row++) {
      starts[row] = at;
      at = readRow(row, bytes, at);
    }
    starts[row] = at;
    count = row;
    encoded = true;
    return at;
  }

  /**
   * Moves to the records at an index, which have only cells, each after its length. Returns the
   * index of those that follow.
   */
  public int readRecords(Bytes records, int from) {
    byte[] bytes = records.array();
    begin(0, bytes);
    int at = from;
    for (; count < MAX_ROWS && at < records.size(); count++) {
      for (int place = MAX_ROWS + count; place < spans.length; place += MAX_ROWS) {
        spans[place] = Span.content(bytes, at);
        at = Span.end(spans[place]);
      }
    }
    return at;
  }

  /**
   * Moves to the encoded rows at these indexes. Those that do not matter are quickest at index 0.
   */
  public void gather(byte[] bytes, int[] indexes, int rows) {
    begin(rows, bytes);
    System.arraycopy(indexes, 0, starts, 0, rows);
    gathered = true;
    long later = 0;
    for (int row = 0; row < rows; row++) {
      later |= (long) (-indexes[row] >>> 31) << row;
    }
    if (Long.bitCount(later) < rows / 2) {
      gatherFew(bytes, indexes, later);
      return;
    }
    for (int row = 0; row < rows; row++) {
      readRow(row, bytes, indexes[row]);
    }
  }

  /** Reads the row at index 0 only once, for all but a set of the rows. */
  private void gatherFew(byte[] bytes, int[] indexes, long later) {
    readRow(0, bytes, 0);
    for (int column = 0; column < spans.length; column += MAX_ROWS) {
      Arrays.fill(spans, column, column + count, spans[column]);
    }
    long others = all() & ~later;
    missing = -missing & others;
    labelled = -labelled & others;
    rounded = -rounded & others;
    for (long rest = later; rest != 0; rest &= rest - 1) {
      int row = Long.numberOfTrailingZeros(rest);
      readRow(row, bytes, indexes[row]);
    }
  }

  private int readRow(int row, byte[] bytes, int from) {
    int at = RowHead.end(bytes, from, readHead(row, bytes, from));
    for (int place = MAX_ROWS + row; place < spans.length; place += MAX_ROWS) {
      long cell = Span.content(bytes, at);
      spans[place] = cell;
      at = Span.end(cell);
    }
    return at;
  }

  private long readHead(int row, byte[] bytes, int from) {
    long flags = bytes[from];
    if (flags != 0) {
      missing |= (flags & Row.MISSING) << row;
      labelled |= ((flags & Row.LABELLED) / Row.LABELLED) << row;
      rounded |= ((flags & Row.ROUNDED) / Row.ROUNDED) << row;
    }
    long key = RowHead.key(bytes, from);
    spans[row] = key;
    return key;
  }

  /**
   * Resets the batch for rows whose keys and cells lie in this array, unless {@link #moveCells}
   * says otherwise. Set each key and cell, and then call {@link #hashKeys}.
   */
  public void begin(int rows, byte[] bytes) {
    Arrays.fill(arrays, bytes);
    count = rows;
    columns = null;
    encoded = false;
    gathered = false;
    missing = 0;
    labelled = 0;
    rounded = 0;
  }

  public void setCount(int rows) {
    count = rows;
  }

  /** Sets a row's key to bytes that need no normalizing. */
  public void setKey(int row, int from, int to) {
    spans[row] = Span.of(from, to);
  }

  /** Says that the keys of a set of rows are missing. */
  public void addMissing(long rows) {
    missing |= rows;
  }

  /**
   * Sets a row's key and flags from an encoded {@link RowHead}. All the keys of the batch must lie
   * in this same array.
   */
  public void setHead(int row, byte[] bytes, int from) {
    if (arrays[KEYS] != bytes) {
      arrays[KEYS] = bytes;
    }
    readHead(row, bytes, from);
  }

  public void setCell(int cell, int row, long span) {
    spans[(1 + cell) * MAX_ROWS + row] = span;
  }

  /**
   * Points one cell of every row at {@code otherCell} of the corresponding row of {@code
   * otherRows}, a set of another batch's rows.
   */
  public void setCells(int cell, RowBatch other, int otherCell, long otherRows) {
    moveCells(cell, other.cellBytes(otherCell));
    int to = (1 + cell) * MAX_ROWS;
    if (otherRows == other.all()) {
      System.arraycopy(other.spans, (1 + otherCell) * MAX_ROWS, spans, to, other.count);
      return;
    }
    for (long rest = otherRows; rest != 0; rest &= rest - 1) {
      spans[to++] = other.cell(otherCell, Long.numberOfTrailingZeros(rest));
    }
  }

  /** Says that one cell of every row lies in another array. */
  public void moveCells(int cell, byte[] bytes) {
    arrays[1 + cell] = bytes;
  }

  /**
   * Defers encoding the cells. Until {@link #encodeCells} their arrays are null, so that reading
   * one too early fails instead of returning stale bytes.
   */
  public void setColumns(Columns all) {
    columns = all;
    for (int cell = 1; cell < arrays.length; cell++) {
      arrays[cell] = null;
    }
  }

  /** Returns whether the cells are still unencoded columns. */
  public boolean hasColumns() {
    return columns != null;
  }

  public ColumnVector[] columns(int cell) {
    return requireNonNull(columns).ofCell(cell);
  }

  /** Encodes all the cells, if that was deferred. */
  public void encodeCells() {
    if (columns != null) {
      for (int cell = 0; cell < arrays.length - 1; cell++) {
        columns.encodeCell(cell);
      }
      columns = null;
    }
  }

  /** Encodes one cell, if that was deferred, and keeps the columns. */
  public void encodeCell(int cell) {
    if (columns != null) {
      columns.encodeCell(cell);
    }
  }

  /** Removes a set of rows, before {@link #hashKeys}. */
  public void remove(long rows) {
    long wasLabelled = labelled;
    long wasMissing = missing;
    long wasRounded = rounded;
    rounded = 0;
    labelled = 0;
    missing = 0;
    int kept = 0;
    for (long rest = all() & ~rows; rest != 0; rest &= rest - 1) {
      int row = Long.numberOfTrailingZeros(rest);
      for (int column = 0; column < spans.length; column += MAX_ROWS) {
        spans[column + kept] = spans[column + row];
      }
      missing |= (wasMissing >>> row & 1) << kept;
      rounded |= (wasRounded >>> row & 1) << kept;
      labelled |= (wasLabelled >>> row & 1) << kept++;
    }
    count = kept;
  }

  /**
   * Fills this batch with a set of another batch's rows and their hashes. If this batch has more
   * cells than the other, the caller must set the extra ones.
   */
  public void select(RowBatch other, long rows) {
    begin(Long.bitCount(rows), other.arrays[KEYS]);
    System.arraycopy(other.arrays, 0, arrays, 0, other.arrays.length);
    if (rows == other.all()) {
      System.arraycopy(other.spans, 0, spans, 0, other.spans.length);
      System.arraycopy(other.hashes, 0, hashes, 0, count);
      missing = other.missing;
      labelled = other.labelled;
      rounded = other.rounded;
      return;
    }
    int to = 0;
    for (long rest = rows; rest != 0; rest &= rest - 1, to++) {
      int row = Long.numberOfTrailingZeros(rest);
      for (int column = 0; column < other.spans.length; column += MAX_ROWS) {
        spans[column + to] = other.spans[column + row];
      }
      hashes[to] = other.hashes[row];
      missing |= (other.missing >>> row & 1) << to;
      labelled |= (other.labelled >>> row & 1) << to;
      rounded |= (other.rounded >>> row & 1) << to;
    }
  }

  /**
   * Fills this batch with the keys of another's rows, and their hashes. The caller sets every cell.
   */
  public void selectKeys(RowBatch other) {
    begin(other.count, other.arrays[KEYS]);
    System.arraycopy(other.spans, 0, spans, 0, count);
    System.arraycopy(other.hashes, 0, hashes, 0, count);
    missing = other.missing;
    labelled = other.labelled;
    rounded = other.rounded;
  }

  /** Returns the rows in which a cell is empty. */
  public long emptyCells(int cell) {
    long empty = 0;
    for (int row = 0; row < count; row++) {
      empty |= (Span.length(cell(cell, row)) - 1L) >>> 63 << row;
    }
    return empty;
  }

  public void hashKeys() {
    byte[] bytes = arrays[KEYS];
    for (int row = 0; row < count; row++) {
      hashes[row] = Swar.hash(bytes, Span.start(spans[row]), Span.end(spans[row]));
    }
  }

  public int cells() {
    return arrays.length - 1;
  }

  public int count() {
    return count;
  }

  public long all() {
    return count == 0 ? 0 : -1L >>> (MAX_ROWS - count);
  }

  /** Returns the rows whose key is missing. */
  public long missing() {
    return missing;
  }

  /** Returns the rows whose key is {@link Row#ROUNDED}. */
  public long rounded() {
    return rounded;
  }

  /** Returns the rows that any row could match. */
  public long matchable(boolean matchMissing) {
    return all() & ~(matchMissing ? rounded : rounded | missing);
  }

  public long hash(int row) {
    return hashes[row];
  }

  /** Returns whether a row has the key of the row in the same place of another batch. */
  public boolean hasKeyOf(int row, RowBatch other) {
    return Swar.equal(arrays[KEYS], spans[row], other.arrays[KEYS], other.spans[row]);
  }

  /** Returns whether a row has the key of the encoded row at an index. */
  public boolean hasKeyOf(int row, byte[] other, int rowStart) {
    return Swar.equal(arrays[KEYS], spans[row], other, RowHead.key(other, rowStart));
  }

  /** Returns the {@link Span} of a row's key. */
  public long key(int row) {
    return spans[row];
  }

  /** Returns the array of the keys and their labels. */
  public byte[] keyBytes() {
    return arrays[KEYS];
  }

  /** Returns the {@link Span} of a row's label, cut to the length that a report's examples keep. */
  public long labelSpan(int row) {
    return RowHead.label(arrays[KEYS], spans[row], labelled == 0 ? 0 : flags(row));
  }

  private int flags(int row) {
    return (int) (missing >>> row & 1) * Row.MISSING
        | (int) (labelled >>> row & 1) * Row.LABELLED
        | (int) (rounded >>> row & 1) * Row.ROUNDED;
  }

  /** Returns the bytes of all its cells together. */
  public long sizeBytes() {
    long bytes = 0;
    for (int column = MAX_ROWS; column < spans.length; column += MAX_ROWS) {
      for (int row = 0; row < count; row++) {
        bytes += Span.length(spans[column + row]);
      }
    }
    return bytes;
  }

  public byte[] cellBytes(int cell) {
    return arrays[1 + cell];
  }

  /** Returns the {@link Span} of a cell. */
  public long cell(int cell, int row) {
    return spans[(1 + cell) * MAX_ROWS + row];
  }

  /** Returns where a row that was {@link #read} begins. */
  public int start(int row) {
    return starts[row];
  }

  /** Returns one row as a cursor, which is valid until the next call. */
  public Row row(int row) {
    if (encoded || gathered) {
      cursor.read(arrays[KEYS], starts[row]);
    } else {
      encodeCells();
      cursorBytes.clear();
      write(row, cursorBytes);
      cursor.read(cursorBytes.array(), 0);
    }
    return cursor;
  }

  /** Adds a row with no cells to a buffer. */
  public void writeHead(int row, Bytes out) {
    RowHead.write(arrays[KEYS], spans[row], flags(row), out);
  }

  /** Adds a row's encoded form to a buffer. */
  public void write(int row, Bytes out) {
    byte[] keys = arrays[KEYS];
    if (encoded) {
      out.add(keys, starts[row], starts[row + 1]);
      return;
    }
    int cells = arrays.length - 1;
    int flags = (missing | labelled | rounded) == 0 ? 0 : flags(row);
    int cell = 0;
    if (flags == 0
        && cells > 0
        && cellBytes(0) == keys
        && RowHead.canShare(spans[row], cell(0, row))) {
      RowHead.writeWithCell(keys, spans[row], cell(cell++, row), out);
    } else {
      RowHead.write(keys, spans[row], flags, out);
    }
    for (; cell < cells; cell++) {
      long span = cell(cell, row);
      out.addWithLength(cellBytes(cell), Span.start(span), Span.end(span));
    }
  }
}
