package dev.joist.job;

/** What an empty cell of a change means, in a format that has no nulls. */
public enum EmptyCells {
  /** Fail the job where it would clear a value. */
  REFUSE,
  /** The old value stays. */
  KEEP,
  /** The value is cleared. */
  CLEAR
}
