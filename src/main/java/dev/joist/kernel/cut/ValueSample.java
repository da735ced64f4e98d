package dev.joist.kernel.cut;

import dev.joist.kernel.compare.SortValue;
import dev.joist.kernel.row.RowBatch;
import java.io.Serializable;
import java.util.Arrays;

/** Some compared values of one task's rows. It keeps only their two longs. */
public final class ValueSample implements Serializable {
  private static final long serialVersionUID = 1L;

  private long[] longs = new long[2 * RowBatch.MAX_ROWS];
  private int size;

  /** Adds values of a batch, until it has so many in all. */
  public void add(RowBatch rows, int cell, int maxSize) {
    SortValue value = new SortValue();
    for (long rest = rows.all() & ~rows.emptyCells(cell);
        rest != 0 && size < maxSize;
        rest &= rest - 1) {
      value.read(rows.cellBytes(cell), rows.cell(cell, Long.numberOfTrailingZeros(rest)));
      longs = 2 * size < longs.length ? longs : Arrays.copyOf(longs, 2 * longs.length);
      longs[2 * size] = value.high();
      longs[2 * size++ + 1] = value.low();
    }
  }

  public int size() {
    return size;
  }

  long high(int index) {
    return longs[2 * index];
  }

  long low(int index) {
    return longs[2 * index + 1];
  }
}
