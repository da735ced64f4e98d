package dev.joist.report;

import org.apache.beam.sdk.annotations.Internal;

/**
 * One pass of a join.
 *
 * @param name what the column {@code matched_by} calls it
 * @param leftMatched the left rows that it matched
 * @param rightMatched the right rows that it matched. A row that it did not use up may match in a
 *     later pass too.
 */
public record PassReport(String name, long leftMatched, long rightMatched) {
  @Internal
  public PassReport {}
}
