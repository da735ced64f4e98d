package dev.joist.kernel.compare;

import java.util.Arrays;

/** The numbers of some ranges. One list serves row after row. */
public final class RangeList {
  private int[] ranges = new int[16];
  private int size;

  public int size() {
    return size;
  }

  public int get(int index) {
    return ranges[index];
  }

  public void clear() {
    size = 0;
  }

  public void add(int range) {
    if (size == ranges.length) {
      ranges = Arrays.copyOf(ranges, 2 * size);
    }
    ranges[size++] = range;
  }

  public void sort() {
    Arrays.sort(ranges, 0, size);
  }
}
