package dev.joist.table;

import dev.joist.kernel.row.ReversibleCellEncoder;
import dev.joist.kernel.type.ColumnType;
import dev.joist.table.audit.Omission;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/** One file of an input, or one sheet of it, as planning sees it. It holds nothing open. */
public interface TableFile {
  /**
   * Returns its columns, in its own order. A file that holds nothing has none, and is not split.
   */
  TableSchema schema();

  SizeEstimate estimate();

  /** Returns the ids of its columns, as the parts of the whole. */
  default FieldIds fieldIds() {
    return FieldIds.NONE;
  }

  /** Returns what messages call it, in a file of this name. */
  default String describe(String file) {
    return file;
  }

  /** Returns how it is written, if the name of its format does not say that. */
  default Optional<String> dialect() {
    return Optional.empty();
  }

  /** Returns the name of its sheet, if it is one. */
  default Optional<String> sheet() {
    return Optional.empty();
  }

  /**
   * Returns about what fraction of its data these sorted columns hold. It may read the first rows
   * again.
   */
  default double shareOf(List<Integer> columns) throws IOException {
    return (double) columns.size() / schema().width();
  }

  /** Returns the blank rows that no split will read, such as those above the header. */
  default long blankRows() {
    return 0;
  }

  /** Returns the titles that were skipped above the header. */
  default long titleRows() {
    return 0;
  }

  /** Returns sentences for the summary, on what planning noticed. They do not name the file. */
  default List<String> notes() {
    return List.of();
  }

  /** Returns the lines that options leave out, and that no split will read. */
  default List<Omission.Lines> omitted() {
    return List.of();
  }

  /**
   * Returns the type for a column that has different types in two files, if this format allows a
   * column of mixed types.
   */
  default Optional<ColumnType> mixedType(ColumnType one, ColumnType other) {
    return Optional.empty();
  }

  /**
   * Returns an encoder whose output is mostly the file's own bytes, so that cells can be copied. It
   * is empty if the format has none, or the file can hold nulls.
   */
  default Optional<ReversibleCellEncoder> verbatimEncoder() {
    return Optional.empty();
  }

  /**
   * Returns the parts that can be skipped by their bounds, if its format has such, and a filter has
   * asked for them.
   */
  default List<RowGroup> rowGroups() {
    return List.of();
  }

  /**
   * Returns this file without those of its {@link #rowGroups} whose numbers, from 0, are in a set.
   */
  default TableFile without(BitSet skipped) {
    return this;
  }

  /**
   * Returns what a message calls a place in this file, by the number that {@link
   * ColumnBatch.Places#line} gives it.
   */
  default String describeLine(String file, long line) {
    return file + ", line " + line;
  }

  /** Cuts it into splits of about this size, where it can be cut. They are in row order. */
  List<Split> splits(long targetBytes);

  /** A file that holds nothing. */
  record Empty(long blankRows, List<Omission.Lines> omitted) implements TableFile {
    public Empty(long blankRows) {
      this(blankRows, List.of());
    }

    @Override
    public TableSchema schema() {
      return new TableSchema(List.of(), false);
    }

    @Override
    public SizeEstimate estimate() {
      return SizeEstimate.EMPTY;
    }

    @Override
    public List<Split> splits(long targetBytes) {
      return List.of();
    }
  }
}
