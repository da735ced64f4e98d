package dev.joist.table;

import dev.joist.kernel.row.Fields;
import dev.joist.kernel.row.LineRange;
import dev.joist.kernel.row.VerbatimText;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;

/**
 * The projection that a scan asks of the reader of one split. Columns are numbered as in the file.
 */
public interface ColumnRequest {
  /**
   * Returns the columns that it uses, in order, each with the {@link Fields#origin} of its values.
   * It may name columns beyond the file's own, which the reader ignores.
   */
  SortedMap<Integer, Integer> columns();

  /**
   * Returns the columns whose values the scan still needs when it is given {@link VerbatimText}
   * with this delimiter.
   */
  Set<Integer> valuesBesideText(int delimiter);

  /**
   * Returns whether the scan may filter out or reject a row, and so may ask for its location and
   * source text.
   */
  boolean mayReject();

  /**
   * Returns the rows that the reader must leave out and not count, in their order. They are among
   * those that it gave an earlier scan as {@link VerbatimText}. Each range has such a row on either
   * side.
   */
  default List<LineRange> leftUnread() {
    return List.of();
  }
}
