package dev.joist.kernel.join;

import dev.joist.job.Side;

/** The kinds of rows that a job writes. */
public enum OutputKind {
  RESULT,
  LEFT_UNMATCHED,
  RIGHT_UNMATCHED,
  /** What applying changes did to each row. */
  CHANGES,
  /** The pairs of a join by likeness that a person is to review. */
  REVIEW,
  /** The same, for a workbook to list. */
  REVIEW_OF_WORKBOOK,
  REJECTS,
  /** The key of each left row, which a profile reads in place of the input. */
  LEFT_KEYS,
  RIGHT_KEYS,
  /** The left rows that a pass hands on to the next. */
  LEFT_OVER,
  RIGHT_OVER,
  /** Rows of a result whose groups are still to be numbered. */
  GROUPED,
  /** Rows of any output that are still to be put in order. */
  UNSORTED,
  /** The rows that a workbook lists. */
  OF_WORKBOOK,
  /** The open rows, of which a page shows the first. */
  OF_PAGE;

  public static OutputKind leftOver(Side side) {
    return side == Side.LEFT ? LEFT_OVER : RIGHT_OVER;
  }

  public static OutputKind keys(Side side) {
    return side == Side.LEFT ? LEFT_KEYS : RIGHT_KEYS;
  }

  public static OutputKind unmatched(Side side) {
    return side == Side.LEFT ? LEFT_UNMATCHED : RIGHT_UNMATCHED;
  }
}
