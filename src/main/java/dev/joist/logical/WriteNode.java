package dev.joist.logical;

import dev.joist.output.OutputRequest;
import java.util.List;

/**
 * Rows that are published.
 *
 * @param from which rows
 * @param columns those of its columns that are written, in order
 * @param to where they go, and in what format
 */
public record WriteNode(Port from, List<ResultColumn> columns, OutputRequest to) {
  /** Writes the columns that the options select, with those that name its folders first. */
  public static WriteNode selected(Port from, OutputRequest to) {
    return new WriteNode(from, SelectedColumns.of(from.shown(), to.options()), to);
  }

  public static WriteNode whole(Port from, OutputRequest to) {
    return new WriteNode(from, from.shown(), to);
  }
}
