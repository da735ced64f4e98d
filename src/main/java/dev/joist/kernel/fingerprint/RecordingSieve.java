package dev.joist.kernel.fingerprint;

import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.key.RowSieve;
import dev.joist.kernel.row.LineRange;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.VerbatimText;
import java.util.List;

/** The first pass: puts one side's fingerprints into the table, and passes no row on. */
public final class RecordingSieve implements RowSieve {
  private final FingerprintTable table;
  private final RowFingerprints fingerprints;
  private final int task;
  private RecordedLines lines = new RecordedLines();

  public RecordingSieve(FingerprintTable table, KeyRule key, RowContent content, int task) {
    this.task = task;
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

  @Override
  public List<LineRange> beginSplit() {
    lines = new RecordedLines();
    table.linesOf(task).add(lines);
    return List.of();
  }

  @Override
  public void locate(RowBatch rows, VerbatimText text) {
    lines.add(rows, text);
  }
}
