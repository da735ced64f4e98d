package dev.joist.kernel.search;

import static java.util.Objects.requireNonNull;

import dev.joist.job.Side;
import dev.joist.kernel.compare.ItemSort;
import dev.joist.kernel.compare.SortValue;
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
import java.util.stream.IntStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One side of a key, cut into chunks that each fit in memory. If the search has a {@link
 * CandidateSearch.Locality}, the rows are sorted first, so that a chunk holds neighbouring values.
 * Rows that can match nothing are completed on the way. Closing it discards the chunks.
 */
final class Chunks implements Closeable {
  /**
   * One long range would make its whole chunk meet many of the other side's. So one row in this
   * many, those that reach farthest, is put off to chunks of such rows. These are thinned in turn.
   */
  private static final int ROWS_PER_LONG_ROW = 16;

  private final JoinCondition condition;
  private final Side side;
  private final CandidateSearch.@Nullable Locality locality;
  private final long maxBytes;
  private final long extraBytesPerRow;
  private final Supplier<Spill> spills;
  private Spill spill;
  private final List<Chunk> all = new ArrayList<>();
  private Bytes held = new Bytes();
  private Bytes places = new Bytes();

  /** The rows that were put off, in their sorted order. */
  private final List<Chunk> putOff = new ArrayList<>();

  private final List<Spill> opened = new ArrayList<>();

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
    opened.add(spill);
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
    endChunk(false);
    spill.finish();
    while (!putOff.isEmpty()) {
      cutPutOff();
    }
    held = new Bytes();
    places = new Bytes();
    return all;
  }

  private void cutPutOff() throws IOException {
    List<Chunk> pieces = List.copyOf(putOff);
    putOff.clear();
    spill = spills.get();
    opened.add(spill);
    for (Chunk piece : pieces) {
      SliceReader rows = new SliceReader(List.of(piece.rows()), condition.layout(side).newRow());
      for (long place : piece.readPlaces()) {
        rows.next();
        add(rows.row(), place);
      }
    }
    endChunk(false);
    spill.finish();
  }

  private void add(Row row, long place) throws IOException {
    row.write(held);
    places.addLong(place);
    // A chunk is copied once as it is put in order.
    if (2L * held.size() + (extraBytesPerRow + Long.BYTES) * (places.size() / Long.BYTES)
        >= maxBytes) {
      endChunk(true);
    }
  }

  private void endChunk(boolean mayThin) throws IOException {
    int count = places.size() / Long.BYTES;
    Row row = condition.layout(side).newRow();
    int[] offsets = new int[count];
    for (int number = 0, at = 0; number < count; number++) {
      offsets[number] = at;
      at = row.read(held.array(), at);
    }
    int[] numbers = IntStream.range(0, count).toArray();
    int kept =
        mayThin && locality != null && locality.hasRanges(side)
            ? count - count / ROWS_PER_LONG_ROW
            : count;
    if (kept < count) {
      sortByReach(numbers, offsets);
      Arrays.sort(numbers, kept, count);
      putOff.add(write(Arrays.copyOfRange(numbers, kept, count), offsets));
    }
    if (kept > 0) {
      int[] inOrder = Arrays.copyOf(numbers, kept);
      new ItemSort(Arrays.stream(inOrder).mapToLong(this::place).toArray(), inOrder)
          .sort(0, kept, (one, other) -> 0);
      all.add(write(inOrder, offsets));
    }
    held.clear();
    places.clear();
  }

  private long place(int number) {
    return Swar.word(places.array(), Long.BYTES * number);
  }

  private void sortByReach(int[] numbers, int[] offsets) {
    RowLayout layout = condition.layout(side);
    Row row = layout.newRow();
    byte[] bytes = held.array();
    long[] ends = new long[numbers.length];
    for (int number = 0; number < ends.length; number++) {
      row.read(bytes, offsets[number]);
      ends[number] = requireNonNull(locality).greatest(side, bytes, layout.comparedCell(row));
    }
    SortValue one = new SortValue();
    SortValue other = new SortValue();
    new ItemSort(Arrays.stream(ends).map(end -> SortValue.high(bytes, end)).toArray(), numbers)
        .sort(
            0,
            numbers.length,
            (a, b) -> one.read(bytes, ends[a]).compare(other.read(bytes, ends[b])));
  }

  /** Spills the held rows of these numbers. */
  private Chunk write(int[] numbers, int[] offsets) throws IOException {
    RowLayout layout = condition.layout(side);
    Row row = layout.newRow();
    Extent extent = new Extent();
    Bytes rows = new Bytes((int) ((long) held.size() * numbers.length / offsets.length));
    Bytes ownPlaces = new Bytes(Long.BYTES * numbers.length);
    for (int number : numbers) {
      row.read(held.array(), offsets[number]);
      row.write(rows);
      ownPlaces.addLong(place(number));
      if (locality != null) {
        extent.include(row.bytes(), locality.least(side, row.bytes(), layout.comparedCell(row)));
        extent.include(row.bytes(), locality.greatest(side, row.bytes(), layout.comparedCell(row)));
      }
    }
    return new Chunk(spill.write(rows, numbers.length), spill.write(ownPlaces, 0), extent);
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(opened.toArray(Closeable[]::new));
  }
}
