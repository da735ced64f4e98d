package dev.joist.logical;

import dev.joist.output.OutputRequest;
import java.util.List;
import java.util.Optional;

/**
 * Rows that are published.
 *
 * @param from which rows
 * @param columns those that are written, in order: some of the port's or, if there is one, of the
 *     computed result's
 * @param to where they go, and in what format
 * @param computed what is computed of the rows first
 */
public record WriteNode(
    Port from, List<ResultColumn> columns, OutputRequest to, Optional<ComputedResult> computed) {
  /** Writes the columns that the options select, with those that name its folders first. */
  public static WriteNode selected(Port from, OutputRequest to) {
    return new WriteNode(
        from, SelectedColumns.of(from.shown(), to.options()), to, Optional.empty());
  }

  static WriteNode computed(Port from, ComputedResult result, OutputRequest to) {
    return new WriteNode(
        from, SelectedColumns.of(result.columns(), to.options()), to, Optional.of(result));
  }

  public static WriteNode whole(Port from, OutputRequest to) {
    return new WriteNode(from, from.shown(), to, Optional.empty());
  }

  /**
   * Returns, for each written column, the port's column that it shows. A computed one shows none.
   */
  List<Optional<ResultColumn>> shown() {
    List<ResultColumn> all = from.shown();
    return columns.stream()
        .map(
            column ->
                computed.isEmpty()
                    ? Optional.of(column)
                    : Optional.of(column.left())
                        .filter(index -> index != ResultColumn.NONE)
                        .map(all::get))
        .toList();
  }
}
