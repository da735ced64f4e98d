package dev.joist.kernel.similar;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What makes scores of a row's candidates. It is fitted to the two sides, with no labels. */
interface Model extends Serializable {
  /**
   * How likely a pair is.
   *
   * @param logOdds of its being one thing, against the left row's having no match at all
   * @param doubt what speaks against it besides, if anything does
   */
  record Evidence(double logOdds, @Nullable Doubt doubt) {
    double limit(double score) {
      return doubt == null ? score : Math.min(score, doubt.ceiling());
    }
  }

  /**
   * A reason for a person to look at a pair.
   *
   * @param ceiling the highest score that the pair may have
   * @param bars whether it is never accepted unasked, whatever the least score
   */
  record Doubt(String reason, double ceiling, boolean bars) {}

  /** The model, for one thread. */
  interface Scale {
    /** Returns the evidence for each of a row's candidates. */
    List<Evidence> weigh(Inquiry inquiry);
  }

  Scale newScale(TermCounts counts);

  /** Returns the probability of each candidate. The rest, up to 1, is that of no match. */
  static double[] scores(double[] logOdds, double offset) {
    double[] scores = new double[logOdds.length];
    double sum = 1;
    for (int i = 0; i < scores.length; i++) {
      scores[i] = StrictMath.exp(Math.min(logOdds[i] + offset, 500));
      sum += scores[i];
    }
    for (int i = 0; i < scores.length; i++) {
      scores[i] /= sum;
    }
    return scores;
  }

  static double logit(double share) {
    return StrictMath.log(share / (1 - share));
  }
}
