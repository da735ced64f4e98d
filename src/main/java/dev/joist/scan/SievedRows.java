package dev.joist.scan;

import dev.joist.kernel.key.RowSieve;
import dev.joist.kernel.key.VectorEncoder;
import dev.joist.kernel.row.BadValueException;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.VerbatimText;
import dev.joist.table.ColumnBatch;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Shows a {@link RowSieve} whatever rows one batch has at the moment. */
final class SievedRows implements RowBatch.Sink, VectorEncoder.Refusals {
  private final RowSieve sieve;
  private final VectorEncoder encoder;
  private final boolean locates;
  private @Nullable VerbatimText located;
  private long all;
  private long shown;
  private long taken;

  /**
   * Rows that an encoder makes in the sieve's layout.
   *
   * @param locates whether a scan only counts a row that the sieve takes, and so need not read it
   */
  SievedRows(RowSieve sieve, VectorEncoder encoder, boolean locates) {
    this.locates = locates;
    this.sieve = sieve;
    this.encoder = encoder;
  }

  /** Returns those of some rows that the sieve takes. */
  long take(ColumnBatch batch, long rows) throws IOException {
    located = locates ? batch.text() : null;
    all = -1L >>> (Long.SIZE - batch.rows());
    shown = rows;
    taken = 0;
    encoder.encode(batch.rows(), all & ~rows, batch.text(), this, this);
    return shown == all ? taken : spread(taken, shown);
  }

  /** The sieve's batch lacks the rows that were not shown, so its places are not those of ours. */
  private static long spread(long bits, long places) {
    long spread = 0;
    for (long rest = places, next = bits; rest != 0; rest &= rest - 1, next >>>= 1) {
      spread |= Long.lowestOneBit(rest) & -(next & 1);
    }
    return spread;
  }

  @Override
  public void accept(RowBatch rows) {
    taken = sieve.take(rows);
    if (located != null && shown == all) {
      sieve.locate(rows, located);
    }
  }

  /** Such a row goes on, and is refused where its cells are made. */
  @Override
  public void refuse(int row, BadValueException bad) {
    shown &= ~(1L << row);
  }
}
