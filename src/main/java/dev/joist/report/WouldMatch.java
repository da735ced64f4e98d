package dev.joist.report;

import dev.joist.job.Normalization;
import java.util.List;
import org.apache.beam.sdk.annotations.Internal;

/**
 * The unmatched left rows that more normalization would match.
 *
 * @param name {@code trim}, {@code case}, {@code unicode}, {@code number} or {@code all}
 * @param rows how many rows would find a match
 * @param normalize what to normalize for that, with what the join normalizes already
 * @param examples a few keys that would then be equal
 */
public record WouldMatch(
    String name, long rows, List<Normalization> normalize, List<Example> examples) {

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
