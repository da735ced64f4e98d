package dev.joist.job;

/** How the two sides of a join meet. Rows and counts are the same under each. */
public enum Strategy {
  /** Broadcasts a small side, and otherwise shuffles. */
  AUTO,
  /** Sends one side whole to every worker, where it must fit in memory. */
  BROADCAST,
  /** Groups blocks of rows by the hash of their key. Memory is bounded whatever the keys are. */
  SHUFFLE,
  /** Groups single rows by their key. Slow, and one key's rows must fit in memory. */
  COGROUP
}
