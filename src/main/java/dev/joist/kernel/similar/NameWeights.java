package dev.joist.kernel.similar;

import java.io.Serializable;

/**
 * Every fitted constant of the model of names.
 *
 * <p>{@code NameWeightsFit}, among the tests, fits them by maximum likelihood with a small penalty
 * on their squares. It was given 25 of the tasks of Auto-FuzzyJoin (Li, Cheng, Chu, He and
 * Chaudhuri, SIGMOD 2021), whose names are Wikipedia's titles, the S&amp;P 500 against the SEC's
 * list of companies, and made-up lists with misspellings. Each task was also taken without half of
 * its true partners, without any, and cut down to 20 rows. The features were chosen on every other
 * task, and checked on the rest. docs/similar.md has the figures.
 *
 * @param features the weight of each {@link NameFeature}, by its ordinal
 * @param calibration those of the terms that {@link NameModel} makes of their sum
 */
@SuppressWarnings("ArrayRecordComponent") // Never changed, and never compared.
record NameWeights(double[] features, double[] calibration) implements Serializable {
  static final NameWeights FITTED =
      new NameWeights(
          new double[] {
            -6.046, // CONSTANT
            7.320, // COSINE
            -1.990, // COSINE_SQUARED
            -1.259, // LIKENESS
            -0.785, // SHORTER
            0.519, // SAME_START
            -0.715, // ONE_BEGINS_OTHER
            0.986, // MAIN_EQUAL
            -0.170, // CONFLICT
            0.576, // FIRST_WORDS
            0.402, // LAST_WORDS
            0.341, // BOTH_ENDS
            -0.202, // LEFT_WORDS
            0.764, // FOUND
            0.741, // LEFT_SHARE
            0.462, // RIGHT_SHARE
            3.843, // BOTH_SHARES
            2.426, // LEFT_MAIN_SHARE
            1.156, // RIGHT_MAIN_SHARE
            1.337, // LEFT_WORST
            3.095, // RIGHT_WORST
            0.510, // RIGHT_MAIN_WORST
            0.840, // KNOWN_WORST
            -1.834, // REPLACED
            -1.419, // KNOWN_REPLACED
            -0.957, // LOOKALIKE
            1.592, // LEFT_MISSED
            0.561, // RIGHT_MISSED
            -0.011, // LEFT_INSIDE
            2.141, // LEFT_INSIDE_FOUND
            -2.726, // LEFT_INSIDE_REST
            -1.290, // RIGHT_INSIDE
            2.229, // RIGHT_INSIDE_FOUND
            -1.434, // RIGHT_INSIDE_REST
            -1.867, // SAME_WORDS
            -0.423, // SAME_WORDS_LOOKALIKE
            0.131, // SAME_WORDS_SIZE
            -0.390, // SIZE
            0.553, // IS_NEAREST
            0.142, // CANDIDATES
            -2.021, // RIVAL_COSINE
            1.796, // RIVAL_COSINE_SQUARED
            -2.085, // BOTH_COSINES
            -0.914, // RIVAL_LIKENESS
            -0.597, // RIVAL_SHARE
            0.092, // RIVAL_SHARE_LEFT_INSIDE
            -0.659, // RIVAL_MAIN_SHARE
            -0.195, // RIVAL_MAIN_EQUAL
            -0.431, // BOTH_MAIN_EQUAL
          },
          new double[] {1.175, 1.000, 0.787, 0.984});

  double evidence(double[] values) {
    return product(features, values);
  }

  static double product(double[] weights, double[] values) {
    double sum = 0;
    for (int i = 0; i < weights.length; i++) {
      sum += weights[i] * values[i];
    }
    return sum;
  }
}
