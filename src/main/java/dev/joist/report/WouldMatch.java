package dev.joist.report;

import dev.joist.job.Normalization;
import java.util.List;
import org.apache.beam.sdk.annotations.Internal;

/**
 * The unmatched left rows that more normalization would match.
 *
 * @param name that of a normalization, {@code all} for trim, case, unicode and number together, or
 *     {@code best} for the mildest advisable set that gains the most
 * @param rows how many rows would find a match, or in a join on order their key
 * @param normalize the normalizations to ask for, including those that the join already applies
 * @param examples a few keys that would then be equal
 * @param advisable false if it would match different numbers, or amounts in different currencies
 */
public record WouldMatch(
    String name,
    long rows,
    List<Normalization> normalize,
    List<Example> examples,
    boolean advisable) {

  /**
   * Two keys that differ now and would match.
   *
   * @param left the left's key
   * @param right the right's key
   */
  public record Example(Key left, Key right) {}

  @Internal
  public WouldMatch {
    normalize = List.copyOf(normalize);
    examples = List.copyOf(examples);
  }
}
