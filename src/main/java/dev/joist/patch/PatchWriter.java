package dev.joist.patch;

import static java.util.Objects.requireNonNull;

import dev.joist.job.Side;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.MatchConsumer;
import dev.joist.kernel.join.MatchWriter;
import dev.joist.kernel.join.Residual;
import dev.joist.kernel.row.BadValueException;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.stats.JoinStats;
import dev.joist.kernel.stats.PatchStats;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Takes a full join of a base with the chosen change of each key, and writes the base's new rows. A
 * row that has no change is only copied.
 */
final class PatchWriter implements MatchConsumer {
  private final PatchRule rule;
  private final JoinCondition condition;
  private final MatchWriter writer;
  private final PatchStats stats;
  private final RowPatch patch;
  private final @Nullable LineSplicer splicer;
  private final Residual.@Nullable Test deletion;
  private final @Nullable ChangeLog log;
  private final long[] operands = new long[RowBatch.MAX_ROWS];

  PatchWriter(PatchRule rule, JoinCondition condition, MatchWriter writer) {
    this.rule = rule;
    this.condition = condition;
    this.writer = writer;
    stats = writer.stats().patch();
    patch = new RowPatch(rule);
    splicer = LineSplicer.of(rule).orElse(null);
    deletion = rule.deletion() == null ? null : rule.deletion().newTest();
    log = rule.log() == null ? null : new ChangeLog(rule.columns(), rule.log(), writer);
  }

  @Override
  public boolean wantsPairs(long count) {
    return true;
  }

  @Override
  public void pair(Row base, Row change) throws IOException {
    pair(base, change, deletes(change));
  }

  private void pair(Row base, Row change, boolean deletes) throws IOException {
    patch.begin(base, change);
    try {
      if (deletes) {
        stats.count(PatchStats.Fate.DELETED, 1);
        if (log != null) {
          log.writeWhole("removed", patch, Side.LEFT, base);
        }
      } else if (patch.apply()) {
        writer.writeRow(rule.result().template(), base, patch.encode(), Side.LEFT, base);
        stats.count(PatchStats.Fate.UPDATED, 1);
        if (log != null) {
          log.writeChanged(patch, base);
        }
      } else {
        stats.count(PatchStats.Fate.ALREADY_APPLIED, 1);
        writer.writeRow(rule.base().unchanged(), base, base, Side.LEFT, base);
      }
      stats().faults().noteGoodRow();
    } catch (BadValueException bad) {
      refuse(change, bad);
    }
  }

  @Override
  public void chosenAlone(Row change, boolean tied) throws IOException {
    if (tied) {
      stats().countTie(change);
    }
    try {
      if (deletes(change)) {
        stats.count(PatchStats.Fate.DELETED_UNKNOWN, 1);
      } else {
        insert(change);
        stats.count(PatchStats.Fate.INSERTED, 1);
      }
      stats().faults().noteGoodRow();
    } catch (BadValueException bad) {
      refuse(change, bad);
    }
  }

  private void insert(Row change) throws IOException {
    Row line = splicer == null ? null : splicer.insert(change);
    if (line != null) {
      writer.writeRow(rule.base().unchanged(), line, line, Side.RIGHT, change);
      return;
    }
    patch.begin(null, change);
    boolean unused = patch.apply();
    writer.writeRow(rule.result().template(), change, patch.encode(), Side.RIGHT, change);
    if (log != null) {
      log.writeWhole("added", patch, Side.RIGHT, change);
    }
  }

  private boolean deletes(Row change) {
    if (deletion == null) {
      return false;
    }
    operands[0] = change.cell(requireNonNull(rule.deletion()).cell(Side.RIGHT));
    return deletion.passing(change.bytes(), operands, change.bytes(), operands, 1, stats()) != 0;
  }

  /** Returns a bit for each of a set of changes in turn, which is set if it deletes its row. */
  private long deleting(RowBatch changes, long rows) {
    if (deletion == null || rows == 0) {
      return 0;
    }
    int cell = requireNonNull(rule.deletion()).cell(Side.RIGHT);
    int count = 0;
    for (long rest = rows; rest != 0; rest &= rest - 1) {
      operands[count++] = changes.cell(cell, Long.numberOfTrailingZeros(rest));
    }
    byte[] bytes = changes.cellBytes(cell);
    return deletion.passing(bytes, operands, bytes, operands, count, stats());
  }

  private void refuse(Row change, BadValueException bad) {
    patch.begin(null, change);
    stats().faults().add(patch.address(), () -> bad, rule.options().maxFaults());
  }

  @Override
  public void complete(Side side, Row row, long matches) throws IOException {
    if (side == Side.LEFT && matches == 0) {
      stats.count(PatchStats.Fate.UNTOUCHED, 1);
      writer.writeRow(rule.base().unchanged(), row, row, Side.LEFT, row);
    } else if (side == Side.RIGHT && !condition.canMatch(side, row)) {
      refuse(
          row,
          new BadValueException(
              row.isRounded()
                  ? "its key has lost digits in a spreadsheet"
                  : "the change has no key",
              "Mend its key, or use --rejects FILE to set such rows aside."));
    }
    writer.complete(side, row, matches);
  }

  @Override
  public void complete(Side side, RowBatch rows, long matched, long multiple) throws IOException {
    if (side == Side.RIGHT && rows.matchable(condition.matchMissing()) == rows.all()) {
      writer.complete(side, rows, matched, multiple);
      return;
    }
    for (int row = 0; row < rows.count(); row++) {
      complete(side, rows.row(row), (matched >>> row & 1) + (multiple >>> row & 1));
    }
  }

  @Override
  public void pairAndComplete(
      Side side, RowBatch rows, RowBatch partners, long matched, long multiple) throws IOException {
    long untouched = rows.all() & ~matched;
    stats.count(PatchStats.Fate.UNTOUCHED, Long.bitCount(untouched));
    long deleting = deleting(partners, matched);
    for (long rest = matched; rest != 0; rest &= rest - 1, deleting >>>= 1) {
      long before = untouched & (Long.lowestOneBit(rest) - 1);
      writer.writeRows(rule.base().unchanged(), rows, before);
      untouched &= ~before;
      int row = Long.numberOfTrailingZeros(rest);
      if ((deleting & 1) != 0 && log == null) {
        stats.count(PatchStats.Fate.DELETED, 1);
        stats().faults().noteGoodRow();
      } else if (!trySplice(rows, partners, row)) {
        pair(rows.row(row), partners.row(row), (deleting & 1) != 0);
      }
    }
    writer.writeRows(rule.base().unchanged(), rows, untouched);
    writer.complete(side, rows, matched, multiple);
  }

  private boolean trySplice(RowBatch bases, RowBatch changes, int row) throws IOException {
    Row line = splicer == null ? null : splicer.update(bases, changes, row);
    if (splicer == null || line == null) {
      return false;
    }
    stats.count(
        splicer.hasChanged(bases, row) ? PatchStats.Fate.UPDATED : PatchStats.Fate.ALREADY_APPLIED,
        1);
    stats().faults().noteGoodRow();
    writer.writeRow(rule.base().unchanged(), line, line, Side.LEFT, line);
    return true;
  }

  @Override
  public JoinStats stats() {
    return writer.stats();
  }
}
