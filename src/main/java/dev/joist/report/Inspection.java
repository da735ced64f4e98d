package dev.joist.report;

import java.time.Instant;
import java.util.List;
import org.apache.beam.sdk.annotations.Internal;
import org.jspecify.annotations.Nullable;

/**
 * What an input holds.
 *
 * @param format such as {@code CSV}, or null if no table was chosen
 * @param tableKind what its tables are called: "sheet", "table" or "member"
 * @param tables those that it can choose among
 * @param input its counts of rows. Its rejected rows were passed over, and their examples say the
 *     way out.
 * @param unreadable the place past which rows could not be told apart, and the way out. If there is
 *     one, the counts lack rows.
 * @param exact false if the counts of different values are estimates, and the kinds and the
 *     examples are those of a sample
 * @param keys the columns that have a different value in every row, as far as is known
 * @param started when the inspection began
 */
public record Inspection(
    @Nullable String format,
    String tableKind,
    List<String> tables,
    InputReport input,
    @Nullable String unreadable,
    boolean exact,
    List<Column> columns,
    List<String> keys,
    Instant started) {
  /**
   * One column.
   *
   * @param kind what its values are, such as {@code integer}
   * @param others a few values that are not of that kind, if under a tenth are not
   * @param empty the rows in which it is null or blank
   * @param distinct the different values of the other rows
   * @param examples a few of those, the commonest first
   */
  public record Column(
      String name,
      String kind,
      List<String> others,
      long empty,
      long distinct,
      List<String> examples) {}

  @Internal
  public Inspection {
    tables = List.copyOf(tables);
    columns = List.copyOf(columns);
    keys = List.copyOf(keys);
  }

  /** Returns it for a terminal. */
  public String toText() {
    return DiscoveryText.of(this);
  }

  /** Returns it as JSON. */
  public String toJson() {
    return JsonReport.render(this);
  }
}
