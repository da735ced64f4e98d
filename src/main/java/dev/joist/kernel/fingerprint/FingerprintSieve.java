package dev.joist.kernel.fingerprint;

import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.key.RowSieve;
import dev.joist.kernel.row.RowBatch;
import java.util.List;

/** One task's part in a {@link FingerprintPass}. */
public final class FingerprintSieve implements RowSieve {
  private final FingerprintPass pass;
  private final FingerprintTable table;
  private final RowLayout layout;
  private final long[] fingerprints = new long[RowBatch.MAX_ROWS];
  private long taken;

  /** Keeps the compiler from dropping the reads that only warm the cache. */
  @SuppressWarnings("UnusedVariable")
  private long prefetched;

  public FingerprintSieve(
      FingerprintPass pass, FingerprintTable table, KeyRule key, RowContent content) {
    this.pass = pass;
    this.table = table;
    table.prepare(pass);
    layout =
        new RowLayout(
            key,
            pass == FingerprintPass.TAKE_PARTNERS
                ? List.of()
                : List.of(ValueHasher.cell(content, table.hash())),
            false,
            RowLayout.Keys.ACTUAL);
  }

  @Override
  public RowLayout layout() {
    return layout;
  }

  /** Ends the task's part, and returns how many rows it has taken. */
  public long finish() {
    table.count(pass, taken);
    return taken;
  }

  /** A row whose key is missing or rounded has counts of its own, so it is left to the join. */
  @Override
  public long take(RowBatch rows) {
    long candidates = rows.matchable(false);
    if (pass != FingerprintPass.TAKE_PARTNERS) {
      fingerprint(rows);
      prefetched |= table.prefetch(rows);
    }
    long equal =
        switch (pass) {
          case RECORD -> put(rows, candidates);
          case COMPARE -> compare(rows, candidates);
          case TAKE_PARTNERS -> takePartners(rows, candidates);
        };
    taken += Long.bitCount(equal);
    return equal;
  }

  private void fingerprint(RowBatch rows) {
    KeyedHash hash = table.hash();
    for (int row = 0; row < rows.count(); row++) {
      long ofKey = hash.add(hash.first(), rows.keyBytes(), rows.key(row));
      fingerprints[row] = hash.add(ofKey, rows.cellBytes(0), rows.cell(0, row));
    }
  }

  private long put(RowBatch rows, long candidates) {
    for (long rest = candidates; rest != 0; rest &= rest - 1) {
      int row = Long.numberOfTrailingZeros(rest);
      table.put(rows.hash(row), fingerprints[row]);
    }
    return rows.all();
  }

  private long compare(RowBatch rows, long candidates) {
    long equal = 0;
    for (long rest = candidates; rest != 0; rest &= rest - 1) {
      int row = Long.numberOfTrailingZeros(rest);
      equal |= table.compare(rows.hash(row), fingerprints[row]) ? 1L << row : 0;
    }
    return equal;
  }

  private long takePartners(RowBatch rows, long candidates) {
    long equal = 0;
    for (long rest = candidates; rest != 0; rest &= rest - 1) {
      int row = Long.numberOfTrailingZeros(rest);
      equal |= table.isEqual(rows.hash(row)) ? 1L << row : 0;
    }
    return equal;
  }
}
