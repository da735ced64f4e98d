package dev.joist.benchmark;

/**
 * One run of one tool.
 *
 * @param dataset the name of the data that it read
 * @param seconds of a run that did not finish, when it was stopped on purpose, or else 0
 * @param processorSeconds the time of all its threads together, in the program and in the system
 * @param checksum of its result; empty if it failed or is a floor, and where tools may differ
 * @param grade how many true and false pairs it has, where tools may differ
 * @param shownShare the share of true pairs that it accepted or put up for review
 */
record Trial(
    String dataset,
    boolean finished,
    double seconds,
    double processorSeconds,
    double megabytes,
    long outputBytes,
    String checksum,
    String grade,
    double shownShare) {

  /**
   * Returns the time for which cores stood idle, over the time for which they worked. On two cores
   * that is the share of the work that was done with the other core idle.
   */
  double serialShare() {
    return Runtime.getRuntime().availableProcessors() * seconds / processorSeconds - 1;
  }
}
