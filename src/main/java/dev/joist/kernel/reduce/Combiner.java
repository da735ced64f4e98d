package dev.joist.kernel.reduce;

import static java.util.Objects.requireNonNull;

import dev.joist.kernel.join.HeldRows;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.Reducer;
import dev.joist.kernel.join.Reduction;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.RowBuffer;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.row.Swar;
import dev.joist.kernel.stats.JoinStats;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Reduces one task's right rows to a partial result for each key, before they are shuffled or
 * broadcast. Whenever its memory is full, it passes them all on and begins again.
 */
public final class Combiner implements RowBatch.Sink {
  /** A partial result is one row, which a shuffle must be able to hold. */
  private static final long MAX_LISTED_BYTES = 4 << 20;

  private static final int REMEMBERED_SPELLINGS = 1 << 12;

  private final RowLayout layout;
  private final Reduction reduction;
  private final long maxBytes;
  private final int slotBytes;
  private final JoinStats stats;
  private final RowBatch.Sink out;
  private final KeyGroups groups;
  private final Reducer reducer;
  private final Partials partials;
  private final HeldRows chosen;
  private final RowBatch passed;
  private final RowBuffer encoded;
  private final int[] keys = new int[RowBatch.MAX_ROWS];
  private final long[] spellings = new long[REMEMBERED_SPELLINGS];
  private long rows;

  /**
   * A combiner that holds nothing yet.
   *
   * @param stats told of a row whose value is bad
   */
  public Combiner(JoinCondition condition, long maxBytes, JoinStats stats, RowBatch.Sink out) {
    layout = condition.right();
    reduction = requireNonNull(condition.reduction());
    this.maxBytes = maxBytes;
    slotBytes = reduction.slotBytes();
    this.stats = stats;
    this.out = out;
    groups = new KeyGroups(layout.key());
    reducer = reduction.open();
    partials = new Partials(reduction, reducer);
    chosen = new HeldRows(layout);
    passed = layout.newBatch();
    encoded = new RowBuffer(full -> passed.readAll(full, out));
  }

  /** Totals keep no row, so they are computed from the columns as they are read. */
  @Override
  public boolean takesColumns() {
    return reduction.made() != null;
  }

  @Override
  public void accept(RowBatch batch) throws IOException {
    long matchable = batch.matchable(layout.key().matchMissing());
    if (matchable != batch.all()) {
      batch.encodeCells();
      passed.select(batch, batch.all() & ~matchable);
      out.accept(passed);
    }
    passOnSpellings(batch, groups.add(batch, matchable, keys));
    partials.keep(batch, partials.add(batch, matchable, keys, stats), keys, chosen);
    rows += batch.count();
    long bytes =
        groups.memoryBytes()
            + 3L * groups.keys() * slotBytes / 2
            + reducer.valueBytes()
            + chosen.memoryBytes();
    if (bytes > maxBytes
        || reducer.listedBytes() > MAX_LISTED_BYTES
        || rows > Integer.MAX_VALUE / 2) {
      flush();
    }
  }

  /**
   * A report gives examples of the keys as they are spelled, and warns of those that cleaning
   * merged.
   */
  private void passOnSpellings(RowBatch batch, long respelled) throws IOException {
    for (long rest = respelled; rest != 0; rest &= rest - 1) {
      int row = Long.numberOfTrailingZeros(rest);
      long hash =
          Swar.hash(
              batch.keyBytes(), Span.start(batch.labelSpan(row)), Span.end(batch.labelSpan(row)));
      int place = Swar.spread((int) hash, spellings.length);
      if (spellings[place] != hash) {
        spellings[place] = hash;
        batch.writeHead(row, encoded.bytes());
        writeCells(0, 0, null);
      }
    }
  }

  /** Passes on all that it holds. */
  public void flush() throws IOException {
    int[] counts = groups.counts();
    for (int key = 0; key < counts.length; key++) {
      groups.writeHead(key, encoded.bytes());
      writeCells(key, counts[key], chosen.has(key) ? chosen.row(key) : null);
      reducer.clear(key);
    }
    encoded.flush();
    groups.clear();
    chosen.clear();
    rows = 0;
  }

  private void writeCells(int key, long count, @Nullable Row best) throws IOException {
    Bytes bytes = encoded.bytes();
    for (int cell = 0; cell < layout.cells().size(); cell++) {
      int length = bytes.openLength();
      if (cell == reduction.partialCell()) {
        bytes.addLong(count);
        if (count > 0) {
          reducer.writePartial(key, bytes);
        }
      } else if (best != null) {
        bytes.add(best.bytes(), Span.start(best.cell(cell)), Span.end(best.cell(cell)));
      }
      bytes.closeLength(length);
    }
    encoded.endRow();
  }
}
