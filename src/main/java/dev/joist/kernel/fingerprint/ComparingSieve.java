package dev.joist.kernel.fingerprint;

import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.row.RowBatch;

/** The second pass: takes the other side's rows whose fingerprints were recorded. */
public final class ComparingSieve implements FingerprintSieve {
  private final FingerprintTable table;
  private final RowFingerprints fingerprints;
  private long taken;

  public ComparingSieve(FingerprintTable table, KeyRule key, RowContent content) {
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
    long equal = 0;
    for (long rest = rows.matchable(false); rest != 0; rest &= rest - 1) {
      int row = Long.numberOfTrailingZeros(rest);
      equal |= table.compare(rows.hash(row), found[row]) ? 1L << row : 0;
    }
    taken += Long.bitCount(equal);
    return equal;
  }

  @Override
  public long finish() {
    table.countUnpaired(taken);
    return taken;
  }
}
