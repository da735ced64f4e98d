package dev.joist.kernel.compare;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * An index of overlapping ranges. The sorted bounds of all ranges cut the values into segments, and
 * this class knows which ranges cover each segment. Range {@code r} has its bounds at items {@code
 * 2r} and {@code 2r + 1} of a {@link SortedValues}, and a value's rank among those is its segment.
 * Immutable once built.
 */
public final class Segments {
  private final SortedValues bounds;

  /**
   * For each bound, the segment just above it. A range covers the segments from that of its start
   * up to, but excluding, that of its end.
   */
  private final int[] above;

  private final int[] depths;

  /** For each segment, the lowest of its ranges. */
  private final int[] firsts;

  /**
   * A binary tree over the bounds, of the greatest {@link #end} of a range that begins below each
   * node.
   */
  private final int[] greatestEnds;

  public Segments(SortedValues bounds, int ranges) {
    this.bounds = bounds;
    above = new int[2 * ranges];
    depths = new int[bounds.size() + 1];
    boolean overlapping = false;
    for (int index = 0; index < bounds.size(); index++) {
      above[bounds.item(index)] = index + 1;
      depths[index + 1] = depths[index] + (bounds.item(index) % 2 == 0 ? 1 : -1);
      overlapping |= depths[index + 1] > 1;
    }
    firsts = findFirsts(ranges);
    greatestEnds = overlapping ? buildTree() : new int[0];
  }

  /** Each segment is given to the first range that has it, and is then skipped by all others. */
  private int[] findFirsts(int ranges) {
    int[] found = new int[depths.length];
    int[] nextFree = IntStream.rangeClosed(0, depths.length).toArray();
    for (int range = 0; range < ranges; range++) {
      for (int segment = start(range); segment < end(range); ) {
        if (nextFree[segment] == segment) {
          found[segment] = range;
          nextFree[segment] = segment + 1;
        }
        nextFree[segment] = nextFree[nextFree[segment]];
        segment = nextFree[segment];
      }
    }
    return found;
  }

  private int[] buildTree() {
    int leaves = bounds.size();
    int[] tree = new int[2 * leaves];
    for (int index = 0; index < leaves; index++) {
      tree[leaves + index] = bounds.item(index) % 2 == 0 ? end(bounds.item(index) / 2) : 0;
    }
    for (int node = leaves - 1; node > 0; node--) {
      tree[node] = Math.max(tree[2 * node], tree[2 * node + 1]);
    }
    return tree;
  }

  public int count() {
    return depths.length;
  }

  /** Returns a range's first segment. */
  public int start(int range) {
    return above[2 * range];
  }

  /** Returns the segment after a range's last. One that holds nothing ends where it starts. */
  public int end(int range) {
    return above[2 * range + 1];
  }

  /** Returns how many ranges cover a segment. */
  public int depth(int segment) {
    return depths[segment];
  }

  /** Returns the lowest range of a segment, or 0 if it has none. */
  public int first(int segment) {
    return firsts[segment];
  }

  /** Puts the ranges of a segment in an array, in their order. */
  public void list(int segment, int[] into) {
    if (depths[segment] == 1) {
      into[0] = firsts[segment];
      return;
    }
    int count = 0;
    for (int from = bounds.size(), to = from + segment; from < to; from = (from + 1) / 2, to /= 2) {
      count = from % 2 == 1 ? collect(from, segment, into, count) : count;
      count = to % 2 == 1 ? collect(to - 1, segment, into, count) : count;
    }
    Arrays.sort(into, 0, count);
  }

  private int collect(int node, int segment, int[] into, int count) {
    if (greatestEnds[node] <= segment) {
      return count;
    }
    if (node >= bounds.size()) {
      into[count] = bounds.item(node - bounds.size()) / 2;
      return count + 1;
    }
    return collect(2 * node + 1, segment, into, collect(2 * node, segment, into, count));
  }
}
