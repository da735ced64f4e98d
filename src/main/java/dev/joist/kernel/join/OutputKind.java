package dev.joist.kernel.join;

import dev.joist.job.Side;

/** The kinds of rows that a job writes. */
public enum OutputKind {
  RESULT,
  LEFT_UNMATCHED,
  RIGHT_UNMATCHED,
  /** What applying changes did to each row. */
  CHANGES,
  REJECTS,
  /** The key of each left row, which a profile reads in place of the input. */
  LEFT_KEYS,
  RIGHT_KEYS;

  public static OutputKind keys(Side side) {
    return side == Side.LEFT ? LEFT_KEYS : RIGHT_KEYS;
  }

  public static OutputKind unmatched(Side side) {
    return side == Side.LEFT ? LEFT_UNMATCHED : RIGHT_UNMATCHED;
  }
}
