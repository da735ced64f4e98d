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
            -6.086, // CONSTANT
            7.316, // COSINE
            -1.988, // COSINE_SQUARED
            -1.274, // LIKENESS
            -0.785, // SHORTER
            0.531, // SAME_START
            -0.720, // ONE_BEGINS_OTHER
            0.982, // MAIN_EQUAL
            -0.159, // CONFLICT
            0.576, // FIRST_WORDS
            0.407, // LAST_WORDS
            0.342, // BOTH_ENDS
            -0.207, // LEFT_WORDS
            0.771, // FOUND
            0.735, // LEFT_SHARE
            0.460, // RIGHT_SHARE
            3.859, // BOTH_SHARES
            2.423, // LEFT_MAIN_SHARE
            1.160, // RIGHT_MAIN_SHARE
            1.362, // LEFT_WORST
            3.096, // RIGHT_WORST
            0.511, // RIGHT_MAIN_WORST
            0.820, // KNOWN_WORST
            -1.850, // REPLACED
            -1.400, // KNOWN_REPLACED
            -0.958, // LOOKALIKE
            1.598, // LEFT_MISSED
            0.562, // RIGHT_MISSED
            -0.001, // LEFT_INSIDE
            2.158, // LEFT_INSIDE_FOUND
            -2.713, // LEFT_INSIDE_REST
            -1.294, // RIGHT_INSIDE
            2.232, // RIGHT_INSIDE_FOUND
            -1.431, // RIGHT_INSIDE_REST
            -1.832, // SAME_WORDS
            -0.437, // SAME_WORDS_LOOKALIKE
            0.128, // SAME_WORDS_SIZE
            -0.389, // SIZE
            0.556, // IS_NEAREST
            0.138, // CANDIDATES
            -2.020, // RIVAL_COSINE
            1.800, // RIVAL_COSINE_SQUARED
            -2.102, // BOTH_COSINES
            -0.876, // RIVAL_LIKENESS
            -0.590, // RIVAL_SHARE
            0.053, // RIVAL_SHARE_LEFT_INSIDE
            -0.659, // RIVAL_MAIN_SHARE
            -0.197, // RIVAL_MAIN_EQUAL
            -0.428, // BOTH_MAIN_EQUAL
          },
          new double[] {1.156, 1.000, 0.791, 0.985});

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
