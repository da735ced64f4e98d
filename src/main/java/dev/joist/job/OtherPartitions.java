package dev.joist.job;

/** What happens, when a directory is overwritten, to old partitions that the new result lacks. */
public enum OtherPartitions {
  /** They stay, and only the result's own folders are replaced. */
  KEEP,
  /** They are deleted with the rest of the old directory. */
  DROP
}
