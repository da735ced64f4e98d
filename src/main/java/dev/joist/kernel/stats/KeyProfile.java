package dev.joist.kernel.stats;

import dev.joist.job.Normalization;
import dev.joist.job.Side;
import dev.joist.kernel.key.KeyLabels;
import dev.joist.kernel.key.KeyVariants;
import dev.joist.report.WouldMatch;
import dev.joist.words.Phrases;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Set;

/** What a check finds beyond the counts of the join itself. */
public final class KeyProfile implements Serializable {
  private final KeyStats left = new KeyStats();
  private final KeyStats right = new KeyStats();

  /**
   * The gains, keyed by the bit set of the {@link KeyVariants} that would match their rows. Few
   * distinct sets occur.
   */
  private final HashMap<Long, Gain> gains = new HashMap<>();

  /** The bit set of the variants that would match two different numbers, such as 1.5 and 15. */
  private long misleading;

  private static final class Gain implements Serializable {
    private final KeyExamples examples = new KeyExamples();
    private long rows;

    void add(Gain other) {
      rows += other.rows;
      examples.add(other.examples);
    }
  }

  public KeyStats keys(Side side) {
    return side == Side.LEFT ? left : right;
  }

  /** Counts an unmatched left row that some variants would match with a right row. */
  public void gain(long variants, byte[] leftLabel, byte[] rightLabel) {
    Gain gain = gains.computeIfAbsent(variants, absent -> new Gain());
    gain.rows++;
    gain.examples.offerPair(leftLabel, rightLabel);
    if ((variants & ~misleading) != 0 && KeyLabels.areOtherNumbers(leftLabel, rightLabel)) {
      misleading |= variants;
    }
  }

  public void add(KeyProfile other) {
    left.add(other.left);
    right.add(other.right);
    other.gains.forEach(
        (variants, gain) -> gains.computeIfAbsent(variants, absent -> new Gain()).add(gain));
    misleading |= other.misleading;
  }

  /**
   * Returns the gain of each normalization, and of the four basic ones together. The last entry is
   * the mildest advisable set that gains the most.
   *
   * @param actual what the join normalizes already
   */
  public List<WouldMatch> wouldMatch(Set<Normalization> actual) {
    List<WouldMatch> all = new ArrayList<>();
    for (Normalization each : Normalization.values()) {
      all.add(wouldMatch(Phrases.word(each), Set.of(each), actual));
    }
    all.add(KeyVariants.BASIC.size(), wouldMatch("all", KeyVariants.BASIC, actual));
    all.add(
        KeyVariants.ALL.stream()
            .sorted(Comparator.comparingInt(KeyVariants::weight))
            .map(set -> wouldMatch("best", set, actual))
            .filter(WouldMatch::advisable)
            .max(Comparator.comparingLong(WouldMatch::rows))
            .orElseThrow());
    return all;
  }

  private WouldMatch wouldMatch(String name, Set<Normalization> set, Set<Normalization> actual) {
    long variant = 1L << KeyVariants.ALL.indexOf(set);
    Gain sum = new Gain();
    gains.forEach(
        (variants, gain) -> {
          if ((variants & variant) != 0) {
            sum.add(gain);
          }
        });
    return new WouldMatch(
        name,
        sum.rows,
        List.copyOf(KeyVariants.union(actual, set)),
        sum.examples.pairs(),
        set.isEmpty() || (misleading & variant) == 0);
  }
}
