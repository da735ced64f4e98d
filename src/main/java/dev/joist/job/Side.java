package dev.joist.job;

/** One of the two sides of a join. */
public enum Side {
  LEFT,
  RIGHT;

  /** The opposite side. */
  public Side other() {
    return this == LEFT ? RIGHT : LEFT;
  }
}
