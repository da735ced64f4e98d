package dev.joist.kernel.reduce;

import static java.util.Objects.requireNonNull;

import dev.joist.kernel.join.HeldRows;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.Reducer;
import dev.joist.kernel.join.Reduction;
import dev.joist.kernel.join.SlotWords;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.PackedLongs;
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

  private static final int MIN_SLOTS = 4 * RowBatch.MAX_ROWS;

  /** Many rows may have few keys, so the table is small until that proves too small. */
  private static final int FIRST_SLOTS = 1 << 14;

  private static final int REMEMBERED_SPELLINGS = 1 << 12;

  private final RowLayout layout;
  private final Reduction reduction;
  private final long maxBytes;
  private final int slotBytes;
  private final int maxSlots;
  private final long expectedKeys;
  private final JoinStats stats;
  private final RowBatch.Sink out;
  private final KeyGroups groups;
  private final Reducer reducer;
  private final Partials partials;
  private final HeldRows chosen;
  private final RowBatch passed;
  private final RowBuffer encoded;
  private final int[] slots = new int[RowBatch.MAX_ROWS];
  private final long[] spellings = new long[REMEMBERED_SPELLINGS];
  private long rows;

  /**
   * A combiner that holds nothing yet.
   *
   * @param expectedKeys about how many keys there may be
   * @param stats told of a row whose value is bad
   */
  public Combiner(
      JoinCondition condition,
      long expectedKeys,
      long maxBytes,
      JoinStats stats,
      RowBatch.Sink out) {
    layout = condition.right();
    reduction = requireNonNull(condition.reduction());
    if (reduction.takesOnlyMatch()) {
      throw new IllegalArgumentException("A partial result would be taken for an only match");
    }
    this.maxBytes = maxBytes;
    slotBytes = KeyGroups.BYTES_PER_SLOT + reduction.slotBytes();
    // The rest of the memory is for keys, values and chosen rows.
    maxSlots = (int) Math.max(MIN_SLOTS, 2 * maxBytes / 3 / slotBytes);
    this.expectedKeys = expectedKeys;
    this.stats = stats;
    this.out = out;
    SlotWords words = new SlotWords();
    groups = new KeyGroups(layout.key(), words);
    reducer = reduction.open(words);
    groups.reset(Math.min(FIRST_SLOTS, maxSlots));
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

  /** A key that is a number is placed by its value. */
  @Override
  public boolean needsHashes() {
    return false;
  }

  @Override
  public void accept(RowBatch batch) throws IOException {
    long matchable = batch.matchable(layout.key().matchMissing());
    if (matchable != batch.all()) {
      batch.encodeCells();
      passed.select(batch, batch.all() & ~matchable);
      passed.hashKeys();
      out.accept(passed);
    }
    passOnSpellings(batch, groups.add(batch, matchable, slots));
    partials.keep(batch, partials.add(batch, matchable, slots, stats), slots, chosen);
    rows += batch.count();
    long bytes =
        groups.keyBytes()
            + (long) groups.capacity() * slotBytes
            + reducer.valueBytes()
            + chosen.memoryBytes();
    if (groups.isFull()
        || bytes > maxBytes
        || reducer.listedBytes() > MAX_LISTED_BYTES
        || rows > Integer.MAX_VALUE / 2) {
      flush();
      groups.reset(
          groups.isFull()
              ? (int) Math.min(maxSlots, Math.max(4L * groups.capacity(), 2 * expectedKeys))
              : groups.capacity());
      chosen.clear();
      rows = 0;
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

  /** Passes on all that it holds. Call it after the last row. */
  public void flush() throws IOException {
    for (int key = 0; key < groups.keys(); key++) {
      int slot = groups.slot(key);
      groups.writeHead(slot, encoded.bytes());
      writeCells(slot, groups.rows(slot), chosen.has(slot) ? chosen.row(slot) : null);
      reducer.clear(slot);
    }
    encoded.flush();
  }

  private void writeCells(int slot, long count, @Nullable Row best) throws IOException {
    Bytes bytes = encoded.bytes();
    for (int cell = 0; cell < layout.cells().size(); cell++) {
      int length = bytes.openLength();
      if (cell == reduction.partialCell()) {
        PackedLongs.add(count, bytes);
        if (count > 0) {
          reducer.writePartial(slot, bytes);
        }
      } else if (best != null) {
        bytes.add(best.bytes(), Span.start(best.cell(cell)), Span.end(best.cell(cell)));
      }
      bytes.closeLength(length);
    }
    encoded.endRow();
  }
}
