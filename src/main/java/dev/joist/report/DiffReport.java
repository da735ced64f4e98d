package dev.joist.report;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.annotations.Internal;
import org.jspecify.annotations.Nullable;

/**
 * What a diff found. The counts are of rows.
 *
 * @param added those that only the new input has
 * @param removed those that only the old one has
 * @param changed those of both that differ in a compared column
 * @param same the others
 * @param columns how many values changed in each column that has any, most first
 * @param columnsAdded the columns that only the new input has
 * @param columnsRemoved the columns that only the old one has
 * @param examples for each of {@code columns}, the change with the lowest key
 * @param samples the changes of the ten changed rows with the lowest keys, row by row
 * @param advice a sentence for each column of whose changes an option would remove at least half
 */
public record DiffReport(
    long added,
    long removed,
    long changed,
    long same,
    Map<String, Long> columns,
    List<String> columnsAdded,
    List<String> columnsRemoved,
    List<Change> examples,
    List<List<Change>> samples,
    List<String> advice) {
  /**
   * One value that differs, as text that is cut off after 1,000 bytes.
   *
   * @param key its row's key
   * @param column its column
   * @param before the old value, or null
   * @param after the new value, or null
   */
  public record Change(Key key, String column, @Nullable String before, @Nullable String after) {}

  @Internal
  public DiffReport {
    columns = Collections.unmodifiableMap(new LinkedHashMap<>(columns));
    columnsAdded = List.copyOf(columnsAdded);
    columnsRemoved = List.copyOf(columnsRemoved);
    examples = List.copyOf(examples);
    samples = List.copyOf(samples);
    advice = List.copyOf(advice);
  }

  /** Returns whether no row and no column differs. */
  public boolean isSame() {
    return added + removed + changed == 0 && columnsAdded.isEmpty() && columnsRemoved.isEmpty();
  }
}
