package dev.joist.job;

/** What becomes of an old directory's partitions that the result which replaces it lacks. */
public enum OtherPartitions {
  /** They stay, and only the result's own folders are replaced. */
  KEEP,
  /** They are deleted with the rest of the old directory. */
  DROP
}
