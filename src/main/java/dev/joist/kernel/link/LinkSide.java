package dev.joist.kernel.link;

import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.sample.InputSample;
import dev.joist.kernel.sample.Probe;
import dev.joist.kernel.sample.SampledColumn;
import dev.joist.kernel.type.ColumnType;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One of two inputs whose link is sought.
 *
 * @param stem what the table is called, such as {@code customers}, as a hint
 * @param share of its rows that were sampled
 */
public record LinkSide(String stem, List<LinkColumn> columns, long rows, double share) {
  /** With more, the pairs alone would take longer than reading. */
  public static final int MAX_COLUMNS = 1_000;

  /**
   * Takes the columns that could be part of a key.
   *
   * @param probe what was taken of it, to look for in the other input
   */
  public static LinkSide of(
      String stem,
      List<String> names,
      List<ColumnType> types,
      InputSample sample,
      KeyRule.Conventions conventions,
      Probe probe) {
    List<SampledColumn> sampled = sample.columns();
    return new LinkSide(
        stem,
        IntStream.range(0, names.size())
            .filter(place -> !types.get(place).isNested() && sampled.get(place).values().size() > 0)
            .limit(MAX_COLUMNS)
            .mapToObj(
                place ->
                    new LinkColumn(
                        place,
                        names.get(place),
                        sampled.get(place),
                        conventions,
                        probe.isEmpty() ? LinkColumn.NOT_PROBED : probe.limits()[place]))
            .toList(),
        sample.rows(),
        sample.share());
  }
}
