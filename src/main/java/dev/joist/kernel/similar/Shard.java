package dev.joist.kernel.similar;

import dev.joist.kernel.compare.ItemSort;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.Slice;
import java.io.IOException;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Some of the right's rows, and an index of them. Rows that have one key and equal values are one
 * <em>entry</em>. The index lists the entries that have each term. Once made it is only read.
 */
public final class Shard {
  /** What a row takes besides its bytes and its places in the lists. */
  static final int BYTES_PER_ROW = Identities.BYTES + 32;

  static final int NONE = -1;

  private final Bytes arena = new Bytes();
  private final int[] offsets;
  private final int[] numbers;
  private final int[] nextRows;
  private final Identities entries;
  private final int[] firstRows;
  private final int[] rowCounts;
  private final float[] norms;
  private final int firstTerm;
  private final int[] listStarts;
  private final int[] lists;

  /** Loads one of so many shards. */
  Shard(Table right, TermCounts counts, int shard, int shards) throws IOException {
    IntStream.Builder ownNumbers = IntStream.builder();
    LongStream.Builder ownPlaces = LongStream.builder();
    Table.Order order = right.order();
    arena.reserve(Slice.totalBytes(right.slices()) / shards);
    right.forEach(
        (number, row) -> {
          if (right.canMatch(row) && Identities.part(right.identity(row), shards) == shard) {
            ownNumbers.add(number);
            ownPlaces.add(order.of(number, row));
            row.write(arena);
          }
        });
    numbers = ownNumbers.build().toArray();
    offsets = new int[numbers.length + 1];
    nextRows = new int[numbers.length];
    entries = new Identities(numbers.length);
    firstRows = new int[numbers.length];
    rowCounts = new int[numbers.length];
    groupRows(right, ownPlaces.build().toArray());
    norms = new float[entries.size()];
    firstTerm = counts.indexTerms();
    listStarts = new int[firstTerm + 1];
    lists = buildLists(right, counts, shards == 1);
  }

  /** Links the rows of each entry, in the order of their places in the files. */
  private void groupRows(Table right, long[] places) {
    Row cursor = right.layout().newRow();
    for (int row = 0; row < numbers.length; row++) {
      offsets[row + 1] = cursor.read(arena.array(), offsets[row]);
    }
    int[] inOrder = IntStream.range(0, numbers.length).toArray();
    new ItemSort(places, inOrder).sort(0, inOrder.length, Integer::compare);
    for (int place = inOrder.length - 1; place >= 0; place--) {
      int row = inOrder[place];
      long identity = right.identity(read(row, cursor));
      boolean isNew = entries.add(identity);
      int entry = entries.find(identity);
      nextRows[row] = isNew ? NONE : firstRows[entry];
      firstRows[entry] = row;
      rowCounts[entry]++;
    }
  }

  /** The lists of a shard that is the whole right are as long as the counts say. */
  private int[] buildLists(Table right, TermCounts counts, boolean isWhole) {
    Row cursor = right.layout().newRow();
    Values values = right.newValues();
    Terms terms = counts.newTerms();
    for (int entry = 0; entry < norms.length && !isWhole; entry++) {
      counts.ofIndex(
          right.read(read(firstRows[entry], cursor), values), right.keyHash(cursor), terms);
      for (int place = 0; place < terms.size(); place++) {
        listStarts[terms.get(place) - firstTerm]++;
      }
    }
    int end = 0;
    for (int list = 0; list < firstTerm; list++) {
      end += isWhole ? counts.onRight(firstTerm + list) : listStarts[list];
      listStarts[list] = end;
    }
    listStarts[firstTerm] = end;
    int[] all = new int[end];
    for (int entry = norms.length - 1; entry >= 0; entry--) {
      right.read(read(firstRows[entry], cursor), values);
      norms[entry] = counts.norm(terms.ofGrams(values));
      counts.ofIndex(values, right.keyHash(cursor), terms);
      for (int place = 0; place < terms.size(); place++) {
        all[--listStarts[terms.get(place) - firstTerm]] = entry;
      }
    }
    return all;
  }

  int entries() {
    return norms.length;
  }

  /** Returns the entry of a {@link Table#identity}, or {@link #NONE}. */
  int find(long identity) {
    return entries.find(identity);
  }

  long identity(int entry) {
    return entries.hash(entry);
  }

  /** Returns the {@link TermCounts#norm} of an entry's runs. */
  float norm(int entry) {
    return norms[entry];
  }

  /** Returns the lists of all terms, one after the other. */
  int[] lists() {
    return lists;
  }

  /** Returns where a term's list begins, which is where that of the term before it ends. */
  int listStart(int term) {
    return listStarts[term - firstTerm];
  }

  int firstRow(int entry) {
    return firstRows[entry];
  }

  int rows(int entry) {
    return rowCounts[entry];
  }

  /** Returns the next row of the same entry, or {@link #NONE}. */
  int nextRow(int row) {
    return nextRows[row];
  }

  /** Returns a row's number in its {@link Table}. */
  int number(int row) {
    return numbers[row];
  }

  Row read(int row, Row into) {
    into.read(arena.array(), offsets[row]);
    return into;
  }
}
