package dev.joist.kernel.fingerprint;

import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.row.RowBatch;
import java.util.List;

/** The third pass: takes the recorded rows that were found equal, by their keys alone. */
public final class PartnerSieve implements FingerprintSieve {
  private final FingerprintTable table;
  private final RowLayout layout;
  private long taken;

  public PartnerSieve(FingerprintTable table, KeyRule key) {
    this.table = table;
    table.collectDoubts();
    layout = new RowLayout(key, List.of(), false, RowLayout.Keys.ACTUAL);
  }

  @Override
  public RowLayout layout() {
    return layout;
  }

  @Override
  public long take(RowBatch rows) {
    long equal = 0;
    for (long rest = rows.matchable(false); rest != 0; rest &= rest - 1) {
      int row = Long.numberOfTrailingZeros(rest);
      equal |= table.isEqual(rows.hash(row)) ? 1L << row : 0;
    }
    taken += Long.bitCount(equal);
    return equal;
  }

  @Override
  public long finish() {
    table.countUnpaired(-taken);
    return taken;
  }
}
