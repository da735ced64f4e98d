package dev.joist.report;

import java.math.BigDecimal;
import java.util.List;
import org.apache.beam.sdk.annotations.Internal;

/**
 * What a join by likeness made of the left rows that reached it. Each row is in one count.
 *
 * @param equal rows that matched one that is equal once cleaned
 * @param similar rows that matched by their score
 * @param decided rows that matched by a person's decision
 * @param toReview unmatched rows that have a candidate worth a look
 * @param ruledOut unmatched rows whose candidates a person has forbidden
 * @param noCandidate the other unmatched rows
 * @param weakest up to five of the pairs that matched by their score, the lowest first
 */
public record LikeReport(
    long equal,
    long similar,
    long decided,
    long toReview,
    long ruledOut,
    long noCandidate,
    List<Pair> weakest) {
  @Internal
  public LikeReport {
    weakest = List.copyOf(weakest);
  }

  /** The compared values of two rows, and their score. */
  public record Pair(Key left, Key right, BigDecimal score) {
    @Internal
    public Pair {}
  }
}
