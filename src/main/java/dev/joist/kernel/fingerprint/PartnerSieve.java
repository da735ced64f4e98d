package dev.joist.kernel.fingerprint;

import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.row.LineRange;
import dev.joist.kernel.row.RowBatch;
import java.util.List;

/** The third pass: takes the recorded rows that were found equal, by their keys or their lines. */
public final class PartnerSieve implements FingerprintSieve {
  private final FingerprintTable table;
  private final RowLayout layout;
  private final int task;
  private long taken;

  public PartnerSieve(FingerprintTable table, KeyRule key, int task) {
    this.task = task;
    this.table = table;
    table.collectDoubts();
    layout = new RowLayout(key, List.of(), false, RowLayout.Keys.ACTUAL);
  }

  @Override
  public RowLayout layout() {
    return layout;
  }

  @Override
  public List<LineRange> beginSplit() {
    // The first pass may have stopped at a fault.
    RecordedLines lines = table.linesOf(task).poll();
    List<LineRange> equal = lines == null ? List.of() : lines.equalRows(table);
    for (LineRange range : equal) {
      taken += range.rows();
    }
    return equal;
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
