package dev.joist.table;

import dev.joist.kernel.type.ColumnType;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The columns of a table.
 *
 * @param names their names
 * @param types their types
 * @param named whether a file or the user gave those names, rather than Joist numbering the columns
 * @param measures by their places, those columns of an output that the job measures
 * @param choices by their places, the columns of an output that a person fills from a list of words
 */
public record TableSchema(
    List<String> names,
    List<ColumnType> types,
    boolean named,
    Map<Integer, Measure> measures,
    Map<Integer, List<String>> choices)
    implements Serializable {
  public static final int MAX_COLUMNS = 65_536;

  public TableSchema(List<String> names, List<ColumnType> types, boolean named) {
    this(names, types, named, Map.of(), Map.of());
  }

  /** Columns of text. */
  public TableSchema(List<String> names, boolean named) {
    this(names, Collections.nCopies(names.size(), ColumnType.Simple.TEXT), named);
  }

  public int width() {
    return names.size();
  }

  /**
   * Returns its names with a number after each that repeats, for a format that needs them apart.
   */
  public List<String> distinctNames() {
    Set<String> taken = new HashSet<>(names);
    Map<String, Integer> seen = new HashMap<>();
    List<String> distinct = new ArrayList<>();
    for (String name : names) {
      String own = name;
      if (seen.putIfAbsent(name, 1) != null) {
        while (!taken.add(own)) {
          own = name + "_" + seen.merge(name, 1, Integer::sum);
        }
      }
      distinct.add(own);
    }
    return List.copyOf(distinct);
  }

  public TableSchema withMeasures(Map<Integer, Measure> others) {
    return new TableSchema(names, types, named, others, choices);
  }

  public TableSchema slice(int from, int to) {
    return new TableSchema(
        List.copyOf(names.subList(from, to)),
        List.copyOf(types.subList(from, to)),
        named,
        slice(measures, from, to),
        slice(choices, from, to));
  }

  private static <T> Map<Integer, T> slice(Map<Integer, T> byPlace, int from, int to) {
    Map<Integer, T> moved = new HashMap<>();
    for (Map.Entry<Integer, T> column : byPlace.entrySet()) {
      if (column.getKey() >= from && column.getKey() < to) {
        moved.put(column.getKey() - from, column.getValue());
      }
    }
    return moved;
  }
}
