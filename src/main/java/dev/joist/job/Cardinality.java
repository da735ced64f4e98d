package dev.joist.job;

/** How many rows a row may match. A repeated key that matches nothing is always allowed. */
public enum Cardinality {
  /** No limit. */
  MANY_TO_MANY,
  /** Each left row matches at most one right row. */
  MANY_TO_ONE,
  /** Each right row matches at most one left row. */
  ONE_TO_MANY,
  /** Each row matches at most one row of the other side. */
  ONE_TO_ONE
}
