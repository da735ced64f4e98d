package dev.joist.kernel.search;

import dev.joist.job.Side;
import dev.joist.kernel.compare.RangeCondition;
import dev.joist.kernel.compare.RangeList;
import dev.joist.kernel.join.HeldRows;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.MatchConsumer;
import dev.joist.kernel.join.MatchCounts;
import dev.joist.kernel.join.NumberedRows;
import dev.joist.kernel.join.OverlapFinder;
import dev.joist.kernel.join.Selection;
import dev.joist.kernel.join.SortedIndex;
import dev.joist.kernel.join.Spill;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.Slice;
import dev.joist.kernel.row.SliceReader;
import java.io.IOException;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;

/**
 * Joins the ranges of one key whose right rows do not fit in memory. Each chunk of the left meets
 * the right's chunks that are within its reach. Only two bits of each right row stay in memory.
 */
final class SpilledOverlap {
  private final JoinCondition condition;
  private final RangeCondition.Overlap overlap;
  private final MatchConsumer out;
  private final boolean takesFirst;
  private final NumberedRows table;
  private final HeldRows firsts;
  private final Bytes leftRows = new Bytes();
  private final RowBatch batch;
  private final Row partner;
  private final RangeList listed = new RangeList();
  private long[] matches = new long[0];

  SpilledOverlap(JoinCondition condition, RangeCondition.Overlap overlap, MatchConsumer out) {
    this.condition = condition;
    this.overlap = overlap;
    this.out = out;
    takesFirst = condition.selection() instanceof Selection.First;
    table = new NumberedRows(condition);
    firsts = new HeldRows(condition.right());
    batch = condition.left().newBatch();
    partner = condition.right().newRow();
  }

  void join(List<Slice> left, List<Slice> right, long maxBytes, Supplier<Spill> spills)
      throws IOException {
    RangeSearch search = new RangeSearch(overlap);
    long slotBytes =
        Long.BYTES
            + (takesFirst ? HeldRows.bytes(Slice.totalBytes(right) / Slice.totalRows(right)) : 0);
    try (Chunks lefts = new Chunks(condition, search, Side.LEFT, maxBytes / 2, slotBytes, spills);
        Chunks rights =
            new Chunks(
                condition,
                search,
                Side.RIGHT,
                maxBytes / 2,
                Slice.INDEX_BYTES_PER_ROW + search.bytesPerRow(),
                spills)) {
      List<Chunks.Chunk> rightChunks = rights.cut(right, row -> out.complete(Side.RIGHT, row, 0));
      List<MatchCounts> counts =
          rightChunks.stream().map(chunk -> new MatchCounts(chunk.rows().rows())).toList();
      for (Chunks.Chunk chunk : lefts.cut(left, row -> out.complete(Side.LEFT, row, 0))) {
        leftRows.clear();
        chunk.rows().appendTo(leftRows);
        matches = new long[chunk.rows().rows()];
        for (int number = 0; number < rightChunks.size(); number++) {
          if (search.mayMeet(chunk.extent(), rightChunks.get(number).extent())) {
            pass(rightChunks.get(number), counts.get(number));
          }
        }
        completeLefts(!rightChunks.isEmpty() || !condition.hasKey());
      }
      for (int number = 0; number < rightChunks.size(); number++) {
        SliceReader rows = new SliceReader(List.of(rightChunks.get(number).rows()), partner);
        for (int row = 0; rows.next(); row++) {
          out.complete(Side.RIGHT, rows.row(), counts.get(number).count(row));
        }
      }
    }
  }

  /** Probes one chunk of the right with the open chunk of the left. */
  private void pass(Chunks.Chunk right, MatchCounts counts) throws IOException {
    table.tryLoad(List.of(right.rows()), Long.MAX_VALUE, 1);
    OverlapFinder finder =
        new OverlapFinder(
            condition,
            overlap,
            SortedIndex.of(table, partner, condition.right().comparedCell(), overlap));
    long[] places = right.readPlaces();
    for (int at = 0, firstSlot = 0; at < leftRows.size(); firstSlot += batch.count()) {
      at = batch.read(leftRows, at);
      batch.hashKeys();
      for (long rest = finder.find(batch); rest != 0; rest &= rest - 1) {
        int row = Long.numberOfTrailingZeros(rest);
        take(finder, row, firstSlot + row, places);
      }
    }
    IntUnaryOperator found = finder.counts().ofRanges();
    for (int row = 0; row < table.count(); row++) {
      for (int times = found.applyAsInt(row); times > 0; times--) {
        counts.increment(row);
      }
    }
  }

  private void take(OverlapFinder finder, int row, int slot, long[] places) throws IOException {
    matches[slot] += finder.count(row);
    if (takesFirst) {
      int first = finder.first(row);
      if (!firsts.has(slot) || places[first] < firsts.place(slot)) {
        firsts.put(slot, table.read(first, partner), places[first]);
      }
    } else if (out.wantsPairs(finder.count(row))) {
      finder.list(row, listed);
      Row left = batch.row(row);
      for (int i = 0; i < listed.size(); i++) {
        out.pair(left, table.read(listed.get(i), partner));
      }
    }
  }

  private void completeLefts(boolean keyIsThere) throws IOException {
    Row row = condition.left().newRow();
    for (int slot = 0, at = 0; slot < matches.length; slot++) {
      at = row.read(leftRows.array(), at);
      if (matches[slot] == 0) {
        out.stats().countMiss(keyIsThere);
      } else if (takesFirst && out.wantsPairs(1)) {
        out.pair(row, firsts.row(slot));
      }
      firsts.remove(slot);
      out.complete(Side.LEFT, row, matches[slot]);
    }
  }
}
