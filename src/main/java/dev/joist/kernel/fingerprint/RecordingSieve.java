package dev.joist.kernel.fingerprint;

import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.key.RowSieve;
import dev.joist.kernel.row.RowBatch;

/** The first pass: puts one side's fingerprints into the table, and passes no row on. */
public final class RecordingSieve implements RowSieve {
  private final FingerprintTable table;
  private final RowFingerprints fingerprints;

  public RecordingSieve(FingerprintTable table, KeyRule key, RowContent content) {
    this.table = table;
    table.allocate();
    fingerprints = new RowFingerprints(table, key, content);
  }

  @Override
  public RowLayout layout() {
    return fingerprints.layout();
  }

  @Override
  public long take(RowBatch rows) {
    long[] found = fingerprints.of(rows);
    for (long rest = rows.matchable(false); rest != 0; rest &= rest - 1) {
      int row = Long.numberOfTrailingZeros(rest);
      table.put(rows.hash(row), found[row]);
    }
    return rows.all();
  }
}
