package dev.joist.kernel.stats;

import dev.joist.report.Key;
import dev.joist.report.LikeReport;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.List;
import java.util.TreeSet;

/** What a join by likeness made of its left rows. One task counts them all. */
public final class LikeStats implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final int WEAKEST = 5;

  private final long[] counts = new long[Outcome.values().length];
  private final TreeSet<Pair> weakest = new TreeSet<>();
  private final TreeSet<String> strandedExamples = new TreeSet<>();
  private long stranded;

  /** What became of a left row. */
  public enum Outcome {
    EQUAL,
    SIMILAR,
    /** A person chose its partner. */
    DECIDED,
    TO_REVIEW,
    /** A person forbade all its candidates. */
    RULED_OUT,
    NO_CANDIDATE;

    public boolean isMatch() {
      return compareTo(DECIDED) <= 0;
    }
  }

  private record Pair(int score, long hash, List<String> left, List<String> right)
      implements Comparable<Pair>, Serializable {
    @Override
    public int compareTo(Pair other) {
      return score != other.score
          ? Integer.compare(score, other.score)
          : Long.compare(hash, other.hash);
    }
  }

  public void count(Outcome outcome) {
    counts[outcome.ordinal()]++;
  }

  /**
   * Returns whether a pair could be among the weakest.
   *
   * @param score in thousandths
   * @param hash that of its left values, which breaks ties alike in any order of the rows
   */
  public boolean isWeak(int score, long hash) {
    return weakest.size() < WEAKEST
        || score < weakest.last().score()
        || (score == weakest.last().score() && hash <= weakest.last().hash());
  }

  /**
   * Notes a pair that was accepted for its score. Of those with one hash, it keeps the first by its
   * text.
   */
  public void offer(int score, long hash, List<String> left, List<String> right) {
    Pair pair = new Pair(score, hash, List.copyOf(left), List.copyOf(right));
    Pair same = weakest.ceiling(pair);
    if (same != null
        && same.compareTo(pair) == 0
        && pair.toString().compareTo(same.toString()) < 0) {
      weakest.remove(same);
    }
    weakest.add(pair);
    if (weakest.size() > WEAKEST) {
      weakest.pollLast();
    }
  }

  /** Counts a row whose decision names a partner that the right does not have. */
  public void countStranded(List<String> values) {
    stranded++;
    strandedExamples.add(new Key(values).toString());
    if (strandedExamples.size() > WEAKEST) {
      strandedExamples.pollLast();
    }
  }

  public long stranded() {
    return stranded;
  }

  public List<String> strandedExamples() {
    return List.copyOf(strandedExamples);
  }

  public LikeReport report() {
    return new LikeReport(
        counts[Outcome.EQUAL.ordinal()],
        counts[Outcome.SIMILAR.ordinal()],
        counts[Outcome.DECIDED.ordinal()],
        counts[Outcome.TO_REVIEW.ordinal()],
        counts[Outcome.RULED_OUT.ordinal()],
        counts[Outcome.NO_CANDIDATE.ordinal()],
        weakest.stream()
            .map(
                pair ->
                    new LikeReport.Pair(
                        new Key(pair.left()),
                        new Key(pair.right()),
                        BigDecimal.valueOf(pair.score(), 3)))
            .toList());
  }
}
