package dev.joist.kernel.search;

import static java.util.Objects.requireNonNull;

import dev.joist.job.Side;
import dev.joist.kernel.join.HeldRows;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.MatchConsumer;
import dev.joist.kernel.join.MatchCounts;
import dev.joist.kernel.join.PairTest;
import dev.joist.kernel.join.SlotWords;
import dev.joist.kernel.join.Spill;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.Slice;
import dev.joist.kernel.row.SliceReader;
import dev.joist.kernel.search.Chunks.Chunk;
import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Joins one key whose right rows do not fit in memory. Each chunk of the left stays open while the
 * right's chunks pass it, other than those whose values are out of its reach. Only two bits of each
 * right row stay in memory.
 */
final class SpilledSearch {
  private final JoinCondition condition;
  private final CandidateSearch search;
  private final MatchConsumer out;
  private final long maxBytes;
  private final Supplier<Spill> spills;
  private final Selector selector;
  private final PairTest test;
  private final SearchBuildSide table;
  private final CandidateSearch.@Nullable Nearness nearness;
  private final HeldRows nearest;
  private final Bytes leftRows = new Bytes();
  private final RowBatch batch;
  private long[] matches = new long[0];

  /** Takes a match of the left row in a slot, with the right row's place in its file. */
  private interface MatchAction {
    void accept(int slot, Pairs pairs, int pair, long place) throws IOException;
  }

  SpilledSearch(
      JoinCondition condition,
      SearchAlgorithm algorithm,
      MatchConsumer out,
      long maxBytes,
      Supplier<Spill> spills) {
    this.condition = condition;
    search = algorithm.search();
    this.out = out;
    this.maxBytes = maxBytes;
    this.spills = spills;
    selector =
        Selectors.of(condition, reduction -> reduction.open(new SlotWords(), maxBytes / 2, spills));
    test = new PairTest(condition);
    table = new SearchBuildSide(condition, algorithm);
    nearness = search.nearness(condition).orElse(null);
    nearest = new HeldRows(condition.right());
    batch = condition.left().newBatch();
  }

  void join(List<Slice> left, List<Slice> right) throws IOException {
    long rightRowBytes = Slice.totalBytes(right) / Slice.totalRows(right);
    long slotBytes =
        Long.BYTES
            + selector.slotBytes(rightRowBytes)
            + (nearness == null ? 0 : HeldRows.bytes(rightRowBytes));
    try (selector;
        Chunks lefts = new Chunks(condition, search, Side.LEFT, maxBytes / 2, slotBytes, spills);
        Chunks rights =
            new Chunks(
                condition,
                search,
                Side.RIGHT,
                maxBytes / 2,
                Slice.INDEX_BYTES_PER_ROW + search.bytesPerRow(),
                spills)) {
      List<Chunk> rightChunks = rights.cut(right, row -> out.complete(Side.RIGHT, row, 0));
      List<MatchCounts> counts =
          rightChunks.stream().map(chunk -> new MatchCounts(chunk.rows().rows())).toList();
      for (Chunk chunk : lefts.cut(left, row -> selector.finish(0, row, 0, out))) {
        joinChunk(chunk, rightChunks, counts);
      }
      for (int number = 0; number < rightChunks.size(); number++) {
        long[] places = rightChunks.get(number).readPlaces();
        SliceReader rows =
            new SliceReader(List.of(rightChunks.get(number).rows()), condition.right().newRow());
        for (int row = 0; rows.next(); row++) {
          selector.finishRight(rows.row(), places[row], counts.get(number).count(row), out);
        }
      }
    }
  }

  private void joinChunk(Chunk left, List<Chunk> rights, List<MatchCounts> counts)
      throws IOException {
    leftRows.clear();
    left.rows().appendTo(leftRows);
    matches = new long[left.rows().rows()];
    int[] reached =
        IntStream.range(0, rights.size())
            .filter(
                right ->
                    search
                        .locality()
                        .map(
                            locality -> locality.mayMeet(left.extent(), rights.get(right).extent()))
                        .orElse(true))
            .toArray();
    // Each chunk has a nearest row of its own, so a first pass finds the nearest of those.
    for (int right : nearness == null ? new int[0] : reached) {
      pass(rights.get(right), false, this::keepIfNearer);
    }
    for (int right : reached) {
      pass(
          rights.get(right),
          true,
          (slot, pairs, pair, place) -> {
            if (nearness == null || compareWithNearest(slot, pairs, pair, place) == 0) {
              counts.get(right).increment(pairs.rightRows[pair]);
              matches[slot]++;
              selector.add(slot, pairs, pair, place, out);
            }
          });
    }
    Row row = condition.left().newRow();
    for (int slot = 0, at = 0; slot < matches.length; slot++) {
      at = row.read(leftRows.array(), at);
      if (matches[slot] == 0) {
        out.stats().countMiss(!rights.isEmpty() || !condition.hasKey());
      }
      selector.finish(slot, row, matches[slot], out);
      nearest.remove(slot);
    }
  }

  private int compareWithNearest(int slot, Pairs pairs, int pair, long place) {
    return requireNonNull(nearness)
        .compare(
            pairs.left(pairs.leftRow(pair)),
            pairs.right(pair),
            place,
            nearest.row(slot),
            nearest.place(slot));
  }

  private void keepIfNearer(int slot, Pairs pairs, int pair, long place) {
    if (!nearest.has(slot) || compareWithNearest(slot, pairs, pair, place) < 0) {
      nearest.put(slot, pairs.right(pair), place);
    }
  }

  /** Probes one chunk of the right with the open chunk of the left. */
  private void pass(Chunk right, boolean selects, MatchAction action) throws IOException {
    table.load(List.of(right.rows()));
    long[] places = right.readPlaces();
    Prober prober = table.newProber(test);
    int[] firstSlot = {0};
    Prober.Listener listener =
        new Prober.Listener() {
          @Override
          public void begin(Pairs pairs, long passed) {
            if (selects) {
              selector.begin(pairs, passed, out.stats());
            }
          }

          @Override
          public void pair(Pairs pairs, int pair) throws IOException {
            action.accept(
                firstSlot[0] + pairs.leftRow(pair), pairs, pair, places[pairs.rightRows[pair]]);
          }

          @Override
          public void end(Pairs pairs, int row, Prober.Lookup found) {
            // The row stays open for the next chunk.
          }
        };
    batch.readAll(
        leftRows,
        rows -> {
          prober.probe(rows, listener, out.stats());
          firstSlot[0] += rows.count();
        });
  }
}
