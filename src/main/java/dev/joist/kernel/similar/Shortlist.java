package dev.joist.kernel.similar;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * The entries that share most terms with one left row. It is the same in whatever order they are
 * offered.
 */
final class Shortlist {

  private static final Comparator<Hit> BEST_FIRST =
      (one, other) ->
          one.overlap != other.overlap
              ? Float.compare(other.overlap, one.overlap)
              : Long.compare(one.identity, other.identity);

  private final List<Hit> hits = new ArrayList<>();
  private float floor;

  /** An entry of a shard. Its cosine is taken only if it is still listed after that shard. */
  static final class Hit {
    final int shard;
    final int entry;
    final long identity;
    final float overlap;
    float cosine;

    Hit(int shard, int entry, long identity, float overlap) {
      this.shard = shard;
      this.entry = entry;
      this.identity = identity;
      this.overlap = overlap;
    }
  }

  /** Returns the overlap below which an entry need not be offered. */
  float floor() {
    return floor;
  }

  /** Adds an entry, and drops any whose overlap is under a part of the best. */
  void offer(Hit hit, Breadth breadth) {
    hits.add(-Collections.binarySearch(hits, hit, BEST_FIRST) - 1, hit);
    floor = breadth.leastOfBest() * hits.get(0).overlap;
    while (hits.size() > breadth.shortlisted() || hits.get(hits.size() - 1).overlap < floor) {
      hits.remove(hits.size() - 1);
    }
    if (hits.size() == breadth.shortlisted()) {
      floor = hits.get(breadth.shortlisted() - 1).overlap;
    }
  }

  List<Hit> hits() {
    return hits;
  }
}
