package dev.joist.kernel.search;

import dev.joist.job.Side;
import dev.joist.kernel.compare.ItemSort;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.Spill;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.Slice;
import dev.joist.kernel.row.SliceReader;
import dev.joist.kernel.row.Swar;
import dev.joist.kernel.sort.MergedRuns;
import dev.joist.kernel.sweep.Entry;
import dev.joist.kernel.sweep.ExternalSort;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One side of a key, cut into chunks that each fit in memory. If the search has a {@link
 * CandidateSearch.Locality}, the rows are sorted first, so that a chunk holds neighbouring values.
 * Rows that can match nothing are completed on the way. Closing it discards the chunks.
 */
final class Chunks implements Closeable {
  private final JoinCondition condition;
  private final Side side;
  private final CandidateSearch.@Nullable Locality locality;
  private final long maxBytes;
  private final long extraBytesPerRow;
  private final Supplier<Spill> spills;
  private final Spill spill;
  private final List<Chunk> all = new ArrayList<>();
  private Bytes held = new Bytes();
  private Bytes places = new Bytes();

  /**
   * Some rows, in file order.
   *
   * @param places has the place of each in its file, as a long
   */
  record Chunk(Slice rows, Slice places, Extent extent) {
    long[] readPlaces() throws IOException {
      Bytes bytes = new Bytes();
      places.appendTo(bytes);
      long[] read = new long[rows.rows()];
      Arrays.setAll(read, row -> Swar.word(bytes.array(), Long.BYTES * row));
      return read;
    }
  }

  /** Chunks that take this much memory, if each row takes so much besides its own bytes. */
  Chunks(
      JoinCondition condition,
      CandidateSearch search,
      Side side,
      long maxBytes,
      long extraBytesPerRow,
      Supplier<Spill> spills) {
    this.condition = condition;
    this.side = side;
    locality = search.locality().orElse(null);
    this.maxBytes = maxBytes;
    this.extraBytesPerRow = extraBytesPerRow;
    this.spills = spills;
    spill = spills.get();
  }

  List<Chunk> cut(List<Slice> slices, IOConsumer<Row> unmatchable) throws IOException {
    if (locality == null) {
      SliceReader rows = new SliceReader(slices, condition.layout(side).newRow());
      for (long place = 0; rows.next(); place++) {
        if (condition.canMatch(side, rows.row())) {
          add(rows.row(), place);
        } else {
          unmatchable.accept(rows.row());
        }
      }
    } else {
      CandidateSearch.Locality order = locality;
      try (ExternalSort sort =
          new ExternalSort(
              condition, (bytes, cell) -> order.least(side, bytes, cell), side, maxBytes, spills)) {
        MergedRuns<Entry> sorted = sort.sort(slices, unmatchable);
        for (Entry entry = sorted.peek(); entry != null; sorted.advance(), entry = sorted.peek()) {
          add(entry.row(), entry.position());
        }
      }
    }
    endChunk();
    held = new Bytes();
    places = new Bytes();
    spill.finish();
    return all;
  }

  private void add(Row row, long place) throws IOException {
    row.write(held);
    places.addLong(place);
    // A chunk is copied once as it is put in order.
    if (2L * held.size() + (extraBytesPerRow + Long.BYTES) * (places.size() / Long.BYTES)
        >= maxBytes) {
      endChunk();
    }
  }

  private void endChunk() throws IOException {
    int count = places.size() / Long.BYTES;
    if (count == 0) {
      return;
    }
    RowLayout layout = condition.layout(side);
    Row row = layout.newRow();
    Extent extent = new Extent();
    int[] offsets = new int[count];
    long[] order = new long[count];
    for (int number = 0, at = 0; number < count; number++) {
      offsets[number] = at;
      order[number] = Swar.word(places.array(), Long.BYTES * number);
      at = row.read(held.array(), at);
      if (locality != null) {
        extent.include(row.bytes(), locality.least(side, row.bytes(), layout.comparedCell(row)));
        extent.include(row.bytes(), locality.greatest(side, row.bytes(), layout.comparedCell(row)));
      }
    }
    new ItemSort(order, offsets).sort(0, count, (one, other) -> 0);
    Bytes inOrder = new Bytes(held.size());
    places.clear();
    for (int number = 0; number < count; number++) {
      row.read(held.array(), offsets[number]);
      row.write(inOrder);
      places.addLong(order[number]);
    }
    all.add(new Chunk(spill.write(inOrder, count), spill.write(places, 0), extent));
    held.clear();
    places.clear();
  }

  @Override
  public void close() throws IOException {
    spill.close();
  }
}
