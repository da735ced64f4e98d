package dev.joist.transform;

import dev.joist.grouping.JoinKinds;
import dev.joist.job.Cardinality;
import dev.joist.job.Side;
import dev.joist.words.Phrases;
import java.io.Serializable;
import org.apache.beam.sdk.metrics.Metrics;
import org.jspecify.annotations.Nullable;

/**
 * Counts the matched and unmatched values of each key in Beam's metrics, and enforces the expected
 * cardinality.
 */
record Audit(Cardinality expected) implements Serializable {
  /** Counts the left values of one key, and fails if they match more right values than expected. */
  void left(@Nullable Object key, long lefts, long rights) {
    count(Side.LEFT, key, lefts, rights);
  }

  void right(@Nullable Object key, long lefts, long rights) {
    count(Side.RIGHT, key, rights, lefts);
  }

  /** Returns whether values of a side may match only one of the other. */
  boolean limits(Side side) {
    return !JoinKinds.mayMatchSeveral(expected, side);
  }

  private void count(Side side, @Nullable Object key, long own, long others) {
    if (own > 0 && others > 1 && limits(side)) {
      throw new IllegalStateException(
          "The join was expected to be %s, but the key %s has %s on the %s, and a match on the %s."
              .formatted(
                  expected,
                  key,
                  Phrases.count(others, "value"),
                  Phrases.word(side.other()),
                  Phrases.word(side)));
    }
    if (own > 0) {
      Metrics.counter(
              Join.class,
              side == Side.LEFT
                  ? (others > 0 ? "left_matched" : "left_unmatched")
                  : others > 0 ? "right_matched" : "right_unmatched")
          .inc(own);
    }
  }

  static long size(Iterable<?> values) {
    long size = 0;
    for (Object unused : values) {
      size++;
    }
    return size;
  }
}
