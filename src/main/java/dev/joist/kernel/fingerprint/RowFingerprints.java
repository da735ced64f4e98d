package dev.joist.kernel.fingerprint;

import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.row.RowBatch;
import java.util.List;

/** The fingerprints of whatever rows one batch has at the moment. For one thread. */
final class RowFingerprints {
  private final FingerprintTable table;
  private final RowLayout layout;
  private final long[] values = new long[RowBatch.MAX_ROWS];
  private final int[] homes = new int[RowBatch.MAX_ROWS];

  /** Keeps the compiler from dropping the reads that only warm the cache. */
  @SuppressWarnings("UnusedVariable")
  private long prefetched;

  RowFingerprints(FingerprintTable table, KeyRule key, RowContent content) {
    this.table = table;
    layout =
        new RowLayout(
            key, List.of(ValueHasher.cell(content, table.hash())), false, RowLayout.Keys.ACTUAL);
  }

  RowLayout layout() {
    return layout;
  }

  /** Returns one for each row, and fetches the rows' places in the table into the cache. */
  long[] of(RowBatch rows) {
    KeyedHash hash = table.hash();
    for (int row = 0; row < rows.count(); row++) {
      long ofKey = hash.add(hash.first(), rows.keyBytes(), rows.key(row));
      values[row] = hash.add(ofKey, rows.cellBytes(0), rows.cell(0, row));
    }
    prefetched |= table.prefetch(rows, homes);
    return values;
  }
}
