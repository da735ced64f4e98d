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
            -6.811, // CONSTANT
            7.189, // COSINE
            -1.846, // COSINE_SQUARED
            -1.262, // LIKENESS
            -0.728, // SHORTER
            0.540, // SAME_START
            -0.710, // ONE_BEGINS_OTHER
            0.963, // MAIN_EQUAL
            -0.186, // CONFLICT
            0.598, // FIRST_WORDS
            0.460, // LAST_WORDS
            0.275, // BOTH_ENDS
            -0.246, // LEFT_WORDS
            0.574, // FOUND
            0.938, // LEFT_SHARE
            0.660, // RIGHT_SHARE
            3.908, // BOTH_SHARES
            2.441, // LEFT_MAIN_SHARE
            1.191, // RIGHT_MAIN_SHARE
            1.274, // LEFT_WORST
            3.029, // RIGHT_WORST
            0.532, // RIGHT_MAIN_WORST
            0.845, // KNOWN_WORST
            -1.763, // REPLACED
            -1.428, // KNOWN_REPLACED
            -0.963, // LOOKALIKE
            1.672, // LEFT_MISSED
            0.613, // RIGHT_MISSED
            -0.323, // LEFT_INSIDE
            2.279, // LEFT_INSIDE_FOUND
            -2.647, // LEFT_INSIDE_REST
            -1.487, // RIGHT_INSIDE
            2.359, // RIGHT_INSIDE_FOUND
            -1.398, // RIGHT_INSIDE_REST
            -0.554, // SAME_WORDS
            -0.575, // SAME_WORDS_LOOKALIKE
            -0.019, // SAME_WORDS_SIZE
            -0.259, // SIZE
            0.564, // IS_NEAREST
            -0.025, // CANDIDATES
            -2.287, // RIVAL_COSINE
            2.165, // RIVAL_COSINE_SQUARED
            -2.421, // BOTH_COSINES
            -0.974, // RIVAL_LIKENESS
            -0.693, // RIVAL_SHARE
            0.237, // RIVAL_SHARE_LEFT_INSIDE
            -0.677, // RIVAL_MAIN_SHARE
            -0.189, // RIVAL_MAIN_EQUAL
            -0.411, // BOTH_MAIN_EQUAL
          },
          new double[] {1.147, 0.995, 0.788, 0.985});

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
