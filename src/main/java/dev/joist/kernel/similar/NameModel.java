package dev.joist.kernel.similar;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The model of one column of names. The same evidence means more where most left rows have a
 * partner than where few do. So it is set against the best evidence of a sample of the left's rows.
 *
 * @param sampled that of each sampled row that has no equal partner, in rising order
 * @param matchedOdds the log odds that such a row has a partner
 */
@SuppressWarnings("ArrayRecordComponent") // Never changed, and never compared.
record NameModel(NameWeights weights, double[] sampled, double matchedOdds) implements Model {
  /** A sample counts as if it had so many more rows, half of them with a partner. */
  private static final int USUAL_ROWS = 10;

  /** Beyond this, more rows with a partner say nothing more of those that are left. */
  private static final double MAX_MATCHED_ODDS = 1.5;

  /** Below any score that may be accepted. */
  private static final double MAX_OF_CONFLICT = 0.49;

  /** Below the score that is accepted by default. */
  private static final double MAX_OF_VARIANT = 0.88;

  /** A list of fewer rows does not show which of its words tell things apart. */
  private static final int SHORT_LIST = 150;

  private static final double NO_EVIDENCE = -20;

  static NameModel fit(List<Inquiry> sample, TermCounts counts, NameWeights weights) {
    NamePair.Comparer comparer = new NamePair.Comparer(counts);
    double size = counts.greatestWeight();
    double[] values = new double[NameFeature.COUNT];
    double[] sampled =
        sample.stream()
            .filter(inquiry -> !inquiry.isSettled)
            .map(comparer::compare)
            .mapToDouble(
                pairs ->
                    IntStream.range(0, pairs.size())
                        .filter(place -> pairs.get(place).conflict() == null)
                        .mapToDouble(place -> evidence(pairs, place, size, weights, values))
                        .max()
                        .orElse(NO_EVIDENCE))
            .sorted()
            .toArray();
    double matched = USUAL_ROWS / 2.0;
    for (double best : sampled) {
      matched += 1 / (1 + StrictMath.exp(-best));
    }
    return new NameModel(
        weights,
        sampled,
        Math.min(MAX_MATCHED_ODDS, Model.logit(matched / (sampled.length + USUAL_ROWS))));
  }

  private static double evidence(
      List<NamePair> pairs, int place, double size, NameWeights weights, double[] values) {
    NameFeature.measure(pairs, place, size, values);
    return weights.evidence(values);
  }

  /** Returns the terms whose weighted sum is the log odds of a pair with this evidence. */
  double[] terms(double evidence) {
    // The search never finds this value, so equal ones count alike, whichever it meets.
    int below = -Arrays.binarySearch(sampled, evidence - 1e-9) - 1;
    double asStrong = (sampled.length - below + USUAL_ROWS / 2.0) / (sampled.length + USUAL_ROWS);
    return new double[] {1, evidence, StrictMath.log(asStrong), matchedOdds};
  }

  @Override
  public Scale newScale(TermCounts counts) {
    NamePair.Comparer comparer = new NamePair.Comparer(counts);
    double size = counts.greatestWeight();
    double[] values = new double[NameFeature.COUNT];
    return inquiry -> {
      List<NamePair> pairs = comparer.compare(inquiry);
      List<Evidence> all = new ArrayList<>(pairs.size());
      for (NamePair pair : pairs) {
        double evidence = evidence(pairs, all.size(), size, weights, values);
        double logOdds = NameWeights.product(weights.calibration(), terms(evidence));
        all.add(new Evidence(logOdds, doubt(pair, counts)));
      }
      return all;
    };
  }

  /**
   * Among the titles that the weights were fitted to, "Phraates I" mostly is "Phraates". Among
   * funds and subsidiaries, one more number or another word tells two things apart.
   */
  private static @Nullable Doubt doubt(NamePair pair, TermCounts counts) {
    if (pair.conflict() != null) {
      return new Doubt(pair.conflict(), MAX_OF_CONFLICT, true);
    }
    String variant = pair.variant();
    if (variant == null && counts.rightRows() < SHORT_LIST) {
      variant =
          pair.left().missed() + pair.right().missed() > 0
              ? "one has a word that the other lacks"
              : pair.hasOtherLetter() ? "a short word has another letter" : null;
    }
    return variant == null ? null : new Doubt(variant, MAX_OF_VARIANT, false);
  }
}
