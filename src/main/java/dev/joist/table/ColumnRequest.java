package dev.joist.table;

import dev.joist.kernel.row.Fields;
import dev.joist.kernel.row.VerbatimText;
import java.util.Set;
import java.util.SortedMap;

/** What a scan wants of the reader of one split. Columns are numbered as in its file. */
public interface ColumnRequest {
  /**
   * Returns the columns that it uses, in order, each with the {@link Fields#origin} of its values.
   * It may name columns beyond the file's own, which the reader ignores.
   */
  SortedMap<Integer, Integer> columns();

  /**
   * Returns those whose values it still needs where it is given {@link VerbatimText} of this
   * delimiter.
   */
  Set<Integer> valuesBesideText(int delimiter);

  /**
   * Returns whether it may leave a row out or find it bad, and so ask for its place and its text.
   */
  boolean mayReject();
}
