package dev.joist.kernel.compare;

import java.util.function.IntBinaryOperator;

/**
 * A stable sort of item numbers. Each item has a {@code long} rank that moves with it, so memory is
 * read sequentially, and the items themselves are compared only when their ranks tie.
 */
public final class ItemSort {
  private static final int MAX_INSERTED = 12;
  private static final int MIN_DISTRIBUTED = 48;

  /** The ends of so many buckets stay in the processor's cache. */
  private static final int MAX_BUCKET_BITS = 11;

  private final long[] ranks;
  private final int[] items;
  private final long[] spareRanks;
  private final int[] spareItems;

  public ItemSort(long[] ranks, int[] items) {
    this(ranks, items, items.length);
  }

  /** A sort of stretches of at most so many items. */
  public ItemSort(long[] ranks, int[] items, int longest) {
    this.ranks = ranks;
    this.items = items;
    spareRanks = new long[Math.min(longest, items.length / 2) + 1];
    spareItems = new int[spareRanks.length];
  }

  public void sort(int from, int to, IntBinaryOperator ties) {
    if (to - from > spareItems.length && to - from >= MIN_DISTRIBUTED) {
      // The spare arrays hold only half of all items.
      int middle = (from + to) >>> 1;
      sort(from, middle, ties);
      sort(middle, to, ties);
      merge(from, middle, to, ties);
    } else if (to - from < MIN_DISTRIBUTED || !tryDistribute(from, to, ties)) {
      mergeSort(from, to, ties);
    }
  }

  /**
   * Sorts by the leading bits in which the ranks differ, which takes no comparisons, and then sorts
   * each bucket. Returns false, having done nothing, if the ranks are in order.
   */
  private boolean tryDistribute(int from, int to, IntBinaryOperator ties) {
    int rising = from + 1;
    while (rising < to && ranks[rising - 1] <= ranks[rising]) {
      rising++;
    }
    if (rising == to) {
      return false;
    }
    int small = from;
    int start = from;
    for (int end : distribute(from, to)) {
      if (end - start > MAX_INSERTED) {
        insert(small, start, ties);
        sort(start, end, ties);
        small = end;
      }
      start = end;
    }
    insert(small, to, ties);
    return true;
  }

  /** Returns where each bucket ends. */
  private int[] distribute(int from, int to) {
    int count = to - from;
    long least = Long.MAX_VALUE;
    long greatest = Long.MIN_VALUE;
    for (int i = from; i < to; i++) {
      least = Math.min(least, ranks[i]);
      greatest = Math.max(greatest, ranks[i]);
    }
    int bits = Math.min(MAX_BUCKET_BITS, Integer.SIZE - Integer.numberOfLeadingZeros(count));
    int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(greatest - least) - bits);
    int[] ends = new int[(int) ((greatest - least) >>> shift) + 1];
    for (int i = from; i < to; i++) {
      ends[(int) ((ranks[i] - least) >>> shift)]++;
    }
    for (int bucket = 0, start = from; bucket < ends.length; bucket++) {
      start += ends[bucket];
      ends[bucket] = start - ends[bucket];
    }
    System.arraycopy(ranks, from, spareRanks, 0, count);
    System.arraycopy(items, from, spareItems, 0, count);
    for (int i = 0; i < count; i++) {
      int place = ends[(int) ((spareRanks[i] - least) >>> shift)]++;
      ranks[place] = spareRanks[i];
      items[place] = spareItems[i];
    }
    return ends;
  }

  /** Sorts items of which none is far from its place. */
  private void insert(int from, int to, IntBinaryOperator ties) {
    for (int next = from + 1; next < to; next++) {
      long rank = ranks[next];
      int item = items[next];
      int place = next;
      for (;
          place > from && isBefore(rank, item, ranks[place - 1], items[place - 1], ties);
          place--) {
        ranks[place] = ranks[place - 1];
        items[place] = items[place - 1];
      }
      ranks[place] = rank;
      items[place] = item;
    }
  }

  private void mergeSort(int from, int to, IntBinaryOperator ties) {
    if (to - from <= MAX_INSERTED) {
      insert(from, to, ties);
      return;
    }
    int middle = (from + to) >>> 1;
    mergeSort(from, middle, ties);
    mergeSort(middle, to, ties);
    merge(from, middle, to, ties);
  }

  private void merge(int from, int middle, int to, IntBinaryOperator ties) {
    if (!isBefore(ranks[middle], items[middle], ranks[middle - 1], items[middle - 1], ties)) {
      return;
    }
    int count = middle - from;
    System.arraycopy(ranks, from, spareRanks, 0, count);
    System.arraycopy(items, from, spareItems, 0, count);
    int upper = middle;
    for (int lower = 0, next = from; lower < count; next++) {
      if (upper < to
          && isBefore(ranks[upper], items[upper], spareRanks[lower], spareItems[lower], ties)) {
        ranks[next] = ranks[upper];
        items[next] = items[upper++];
      } else {
        ranks[next] = spareRanks[lower];
        items[next] = spareItems[lower++];
      }
    }
  }

  private static boolean isBefore(
      long rank, int item, long otherRank, int other, IntBinaryOperator ties) {
    return rank < otherRank || (rank == otherRank && ties.applyAsInt(item, other) < 0);
  }
}
