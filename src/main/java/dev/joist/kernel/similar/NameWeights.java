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
            -6.785, // CONSTANT
            7.171, // COSINE
            -1.839, // COSINE_SQUARED
            -1.264, // LIKENESS
            -0.731, // SHORTER
            0.536, // SAME_START
            -0.707, // ONE_BEGINS_OTHER
            0.964, // MAIN_EQUAL
            -0.185, // CONFLICT
            0.596, // FIRST_WORDS
            0.456, // LAST_WORDS
            0.280, // BOTH_ENDS
            -0.243, // LEFT_WORDS
            0.576, // FOUND
            0.938, // LEFT_SHARE
            0.686, // RIGHT_SHARE
            3.872, // BOTH_SHARES
            2.441, // LEFT_MAIN_SHARE
            1.192, // RIGHT_MAIN_SHARE
            1.275, // LEFT_WORST
            3.020, // RIGHT_WORST
            0.533, // RIGHT_MAIN_WORST
            0.814, // KNOWN_WORST
            -1.770, // REPLACED
            -1.392, // KNOWN_REPLACED
            -0.968, // LOOKALIKE
            1.666, // LEFT_MISSED
            0.615, // RIGHT_MISSED
            -0.363, // LEFT_INSIDE
            2.301, // LEFT_INSIDE_FOUND
            -2.639, // LEFT_INSIDE_REST
            -1.505, // RIGHT_INSIDE
            2.390, // RIGHT_INSIDE_FOUND
            -1.417, // RIGHT_INSIDE_REST
            -0.301, // SAME_WORDS
            -0.719, // SAME_WORDS_LOOKALIKE
            -0.047, // SAME_WORDS_SIZE
            -0.259, // SIZE
            0.566, // IS_NEAREST
            -0.026, // CANDIDATES
            -2.285, // RIVAL_COSINE
            2.173, // RIVAL_COSINE_SQUARED
            -2.400, // BOTH_COSINES
            -0.972, // RIVAL_LIKENESS
            -0.702, // RIVAL_SHARE
            0.253, // RIVAL_SHARE_LEFT_INSIDE
            -0.678, // RIVAL_MAIN_SHARE
            -0.187, // RIVAL_MAIN_EQUAL
            -0.415, // BOTH_MAIN_EQUAL
          },
          new double[] {1.149, 0.995, 0.790, 0.984});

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
