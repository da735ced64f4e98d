package dev.joist.format.parquet.read;

import dev.joist.format.parquet.schema.Node;
import dev.joist.format.parquet.schema.TimeConventions;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.type.ColumnType;
import dev.joist.kernel.value.Conversion;
import dev.joist.kernel.value.Decimals;
import java.io.IOException;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** Reads one leaf column: a flat column in batches, and a nested one entry by entry. */
final class LeafReader implements ColumnReader {
  private final Node.Leaf leaf;
  private final PageReader pages;
  private final Conversion conversion;
  private final ColumnVector stored;
  private final int[] definitions = new int[RowBatch.MAX_ROWS];
  private final int[] repetitions = new int[RowBatch.MAX_ROWS];
  private @Nullable DataPage page;
  private long left;
  private int leftInPage;
  private int maxRows;

  /** For reading entry by entry: how many levels are decoded, and the index of the next. */
  private int decoded;

  private int next;

  /**
   * A reader that has read nothing yet.
   *
   * @param stored holds values until they are converted, so all columns can share it
   */
  LeafReader(
      Node.Leaf leaf, Chunk chunk, PageReader pages, TimeConventions times, ColumnVector stored) {
    this.stored = stored;
    this.leaf = leaf;
    this.pages = pages;
    left = chunk.entries();
    conversion = conversion(leaf, times);
  }

  /**
   * Returns the conversion from the stored form to Joist's. Only decimals, dates and times can need
   * one.
   */
  static Conversion conversion(Node.Leaf leaf, TimeConventions times) {
    if (!(leaf.type() instanceof ColumnType.Decimal decimal)) {
      return times.conversion(leaf);
    }
    boolean isInteger = leaf.physical() == Type.INT32 || leaf.physical() == Type.INT64;
    if (leaf.width() == decimal.bytes() && isInteger == (decimal.bytes() <= Long.BYTES)) {
      return Conversion.NONE;
    }
    return isInteger ? Decimals.fromInteger(decimal) : Decimals.fromBigEndian(decimal);
  }

  private DataPage page() throws IOException {
    while (page == null || leftInPage == 0) {
      page = pages.next();
      leftInPage = page.entries();
      maxRows = Math.max(1, MAX_BATCH_BYTES / page.valueBytes());
      if (leftInPage < 0 || leftInPage > left || left == 0) {
        throw new IOException("A page has more entries than its chunk");
      }
    }
    return page;
  }

  @Override
  public int prepare(int rows) throws IOException {
    page();
    return Math.min(Math.min(maxRows, leftInPage), rows);
  }

  @Override
  public void read(int rows, ColumnVector into) throws IOException {
    DataPage current = page();
    long all = -1L >>> (RowBatch.MAX_ROWS - rows);
    long present = all;
    if (!current.definitions().skipIfAll(leaf.definition(), rows)) {
      current.definitions().read(definitions, rows);
      present = 0;
      for (int row = 0; row < rows; row++) {
        if (Integer.compareUnsigned(definitions[row], leaf.definition()) > 0) {
          throw new IOException("A level is too high");
        }
        present |= (definitions[row] == leaf.definition() ? 1L : 0) << row;
      }
    }
    ColumnVector values = conversion.equals(Conversion.NONE) ? into : stored;
    current.values().read(present, values);
    values.setNulls(all & ~present);
    if (values.equals(stored)) {
      conversion.apply(stored, rows, into);
    }
    leftInPage -= rows;
    left -= rows;
  }

  /** Returns the definition level of the next entry. */
  int definition() throws IOException {
    decodeLevels();
    return definitions[next];
  }

  int repetition() throws IOException {
    decodeLevels();
    return repetitions[next];
  }

  private void decodeLevels() throws IOException {
    if (next == decoded) {
      DataPage current = page();
      next = 0;
      decoded = Math.min(leftInPage, RowBatch.MAX_ROWS);
      current.repetitions().read(repetitions, decoded);
      current.definitions().read(definitions, decoded);
    }
  }

  /** Consumes the next entry, which must have these levels, and appends its value if it has one. */
  void take(int definition, int repetition, Bytes out) throws IOException {
    if (definition() != definition
        || repetition() != repetition
        || definition > leaf.definition()) {
      throw new IOException("The levels of a nested value disagree");
    }
    if (definition == leaf.definition()) {
      page().values().read(1, stored);
      conversion.apply(stored.bytes(), stored.start(0), stored.end(0), out);
    }
    next++;
    leftInPage--;
    left--;
  }

  @Override
  public boolean isDrained() {
    return left == 0;
  }
}
