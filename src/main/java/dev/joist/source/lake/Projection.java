package dev.joist.source.lake;

import dev.joist.table.ColumnRequest;
import java.util.Set;
import java.util.SortedMap;

/** Asks a reader for the values of some columns, each with its origin. */
record Projection(SortedMap<Integer, Integer> columns, boolean mayReject) implements ColumnRequest {
  @Override
  public Set<Integer> valuesBesideText(int delimiter) {
    return columns.keySet();
  }
}
