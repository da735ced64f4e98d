package dev.joist.job;

/** The kind of a join: which rows it gives. */
public enum How {
  /** Every matching pair, and the left rows that match nothing. */
  LEFT,
  /** Every matching pair. */
  INNER,
  /** Every matching pair, and the right rows that match nothing. */
  RIGHT,
  /** Every matching pair, and the rows of both sides that match nothing. */
  FULL,
  /** The left rows that have a match, once each, with left columns only. */
  SEMI,
  /** The left rows that have no match, with left columns only. */
  ANTI,
  /** Every left row with every right row. It takes no key. */
  CROSS
}
