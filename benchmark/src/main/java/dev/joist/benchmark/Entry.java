package dev.joist.benchmark;

/**
 * A line of the results file: a trial and its circumstances.
 *
 * @param invocation when the benchmark was started
 * @param series the name of the dataset asked for, of which the trial may have read a tenth
 */
record Entry(
    String invocation, String machine, String series, Tool tool, String version, Trial trial) {}
