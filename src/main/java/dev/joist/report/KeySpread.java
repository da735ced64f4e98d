package dev.joist.report;

import java.util.List;
import org.apache.beam.sdk.annotations.Internal;

/**
 * How the keys of one side are spread. Missing keys count only where they match each other.
 *
 * @param distinct how many different keys there are
 * @param duplicate how many of those are on more than one row
 * @param top the ten most frequent keys, most frequent first
 */
public record KeySpread(long distinct, long duplicate, List<Frequency> top) {

  /**
   * A key and how often it occurs.
   *
   * @param key the key as its first row writes it
   * @param rows the rows that have it
   */
  public record Frequency(Key key, long rows) {}

  @Internal
  public KeySpread {
    top = List.copyOf(top);
  }
}
