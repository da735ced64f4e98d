package dev.joist.kernel.sample;

import java.util.Arrays;

/**
 * One column of an input, by its sample.
 *
 * @param values those of the sampled rows that are not empty
 * @param ofRows for each sampled row, the number of its value, or {@link #EMPTY}
 * @param filled the rows of the whole input that have a value
 * @param distinct the different values of the whole input: exact if the sample is all of it
 * @param found the values of the whole input that a {@link Probe} asked for
 */
@SuppressWarnings("ArrayRecordComponent") // Never changed, and never compared.
public record SampledColumn(
    ValueCounts values, int[] ofRows, long filled, long distinct, ValueCounts found) {
  public static final int EMPTY = -1;

  /** Four times the standard error of the sketches. */
  private static final double MAX_ERROR = 0.025;

  /** Returns how many sampled rows have a value. */
  public int sampled() {
    return (int) Arrays.stream(ofRows).filter(number -> number != EMPTY).count();
  }

  /** Returns whether nothing shows that a value repeats. */
  public boolean mayBeUnique() {
    return values.size() == sampled() && distinct >= (1 - MAX_ERROR) * filled;
  }
}
