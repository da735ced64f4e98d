package dev.joist.kernel.compare;

import java.util.stream.IntStream;

/**
 * An index of overlapping ranges. The sorted bounds of all ranges cut the values into segments, and
 * this class knows which ranges cover each segment. Range {@code r} has its bounds at items {@code
 * 2r} and {@code 2r + 1} of a {@link SortedValues}, and a value's rank among those is its segment.
 * Immutable once built.
 */
public final class Segments {
  /** So many bounds before a segment are looked at for its ranges, before the tree is asked. */
  private static final int MAX_STEPS_BACK = 64;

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

  /** A binary tree over the segments, of the lowest range below each node. Points need none. */
  private final int[] lowest;

  /** An index that is asked about values of this form. */
  public Segments(SortedValues bounds, int ranges, RangeCondition.Form asked) {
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
    lowest = asked == RangeCondition.Form.POINT ? new int[0] : buildLowest();
  }

  private int[] buildLowest() {
    int[] tree = new int[2 * count()];
    for (int segment = 0; segment < count(); segment++) {
      tree[count() + segment] = depths[segment] == 0 ? Integer.MAX_VALUE : firsts[segment];
    }
    for (int node = count() - 1; node > 0; node--) {
      tree[node] = Math.min(tree[2 * node], tree[2 * node + 1]);
    }
    return tree;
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

  /** Returns how many ranges cover any of the segments from one to another, both included. */
  public int count(int from, int to) {
    // Of the bounds before a segment, the starts outnumber the ends by its depth.
    return (to + depths[to] - from + depths[from]) / 2;
  }

  /** Returns the lowest of those, of which there must be one. */
  public int first(int from, int to) {
    if (from == to) {
      return firsts[from];
    }
    int least = Integer.MAX_VALUE;
    for (int lower = count() + from, upper = count() + to + 1;
        lower < upper;
        lower = (lower + 1) / 2, upper /= 2) {
      least = lower % 2 == 1 ? Math.min(least, lowest[lower]) : least;
      least = upper % 2 == 1 ? Math.min(least, lowest[upper - 1]) : least;
    }
    return least;
  }

  /** Puts them in a list, in their order. */
  public void list(int from, int to, RangeList into) {
    into.clear();
    if (depths[from] == 1) {
      into.add(firsts[from]);
    } else if (depths[from] > 1 && !listNearby(from, into)) {
      into.clear();
      for (int lower = bounds.size(), upper = lower + from;
          lower < upper;
          lower = (lower + 1) / 2, upper /= 2) {
        if (lower % 2 == 1) {
          collect(lower, from, into);
        }
        if (upper % 2 == 1) {
          collect(upper - 1, from, into);
        }
      }
    }
    for (int index = from; index < to; index++) {
      if (bounds.item(index) % 2 == 0) {
        into.add(bounds.item(index) / 2);
      }
    }
    into.sort();
  }

  /**
   * Prefetches what {@link #list} reads near the segments of a set of rows. The result only keeps
   * the loads alive.
   */
  public long prefetch(int[] segments, long rows) {
    long loaded = 0;
    for (long rest = rows; rest != 0; rest &= rest - 1) {
      int segment = segments[Long.numberOfTrailingZeros(rest)];
      int before = Math.max(0, segment - 1);
      loaded +=
          firsts[segment]
              + bounds.item(before)
              + (greatestEnds.length == 0 ? 0 : greatestEnds[bounds.size() + before]);
    }
    return loaded;
  }

  /**
   * Adds the ranges of a segment that begin shortly before it, and returns whether those are all.
   */
  private boolean listNearby(int segment, RangeList into) {
    for (int index = segment - 1;
        index >= Math.max(0, segment - MAX_STEPS_BACK) && into.size() < depths[segment];
        index--) {
      collect(bounds.size() + index, segment, into);
    }
    return into.size() == depths[segment];
  }

  private void collect(int node, int segment, RangeList into) {
    if (greatestEnds[node] <= segment) {
      return;
    }
    if (node >= bounds.size()) {
      into.add(bounds.item(node - bounds.size()) / 2);
    } else {
      collect(2 * node, segment, into);
      collect(2 * node + 1, segment, into);
    }
  }
}
