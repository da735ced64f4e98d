package dev.joist.kernel.compare;

import java.util.function.IntBinaryOperator;

/**
 * A stable merge sort of item numbers. Each item has a {@code long} rank that moves with it, so
 * memory is read sequentially, and the items themselves are compared only when their ranks tie.
 */
public final class ItemSort {
  private final long[] ranks;
  private final int[] items;
  private final long[] spareRanks;
  private final int[] spareItems;

  public ItemSort(long[] ranks, int[] items) {
    this.ranks = ranks;
    this.items = items;
    spareRanks = new long[items.length / 2 + 1];
    spareItems = new int[spareRanks.length];
  }

  public void sort(int from, int to, IntBinaryOperator ties) {
    if (to - from < 2) {
      return;
    }
    int middle = (from + to) >>> 1;
    sort(from, middle, ties);
    sort(middle, to, ties);
    if (isBefore(middle, ranks[middle - 1], items[middle - 1], ties)) {
      merge(from, middle, to, ties);
    }
  }

  private void merge(int from, int middle, int to, IntBinaryOperator ties) {
    int count = middle - from;
    System.arraycopy(ranks, from, spareRanks, 0, count);
    System.arraycopy(items, from, spareItems, 0, count);
    int upper = middle;
    for (int lower = 0, next = from; lower < count; next++) {
      if (upper < to && isBefore(upper, spareRanks[lower], spareItems[lower], ties)) {
        ranks[next] = ranks[upper];
        items[next] = items[upper++];
      } else {
        ranks[next] = spareRanks[lower];
        items[next] = spareItems[lower++];
      }
    }
  }

  private boolean isBefore(int index, long rank, int item, IntBinaryOperator ties) {
    return ranks[index] < rank || (ranks[index] == rank && ties.applyAsInt(items[index], item) < 0);
  }
}
