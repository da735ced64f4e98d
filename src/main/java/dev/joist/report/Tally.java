package dev.joist.report;

import java.math.BigDecimal;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.beam.sdk.annotations.Internal;

/**
 * Some rows of one side of a join.
 *
 * @param rows how many they are
 * @param sums their total in each column that was added up, by its name
 */
public record Tally(long rows, Map<String, BigDecimal> sums) {
  @Internal
  public Tally {
    sums = Collections.unmodifiableMap(new LinkedHashMap<>(sums));
  }
}
