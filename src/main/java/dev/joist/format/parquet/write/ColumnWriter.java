package dev.joist.format.parquet.write;

import dev.joist.format.parquet.schema.Node;
import dev.joist.format.parquet.schema.SchemaReader;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.table.file.PageBuffers;
import java.util.List;

/** Takes the values of one top-level column. */
interface ColumnWriter {
  /** Stands for a null among spans. */
  long NULL = -1;

  /** Returns the writer of a column, and adds those of its leaves to a list. */
  static ColumnWriter of(
      SchemaReader.Field field,
      PageEncoder pages,
      PageBuffers<LeafBuffers> buffers,
      List<LeafWriter> leaves) {
    List<LeafWriter> own =
        field.node().leaves().stream()
            .map(leaf -> new LeafWriter(leaf, pages, buffers.next()))
            .toList();
    leaves.addAll(own);
    return field.node() instanceof Node.Leaf
        ? own.get(0)
        : new NestedWriter(field.name(), field.node(), own);
  }

  /**
   * Adds the values whose {@link Span}s are in {@code spans} between two indexes. It may overwrite
   * those spans.
   */
  void add(byte[] bytes, long[] spans, int from, int to);

  /**
   * Adds the rows of a vector whose bits are set in {@code rows}.
   *
   * @param spans scratch space for one batch
   */
  default void add(ColumnVector column, long rows, long[] spans) {
    int count = 0;
    for (long rest = rows; rest != 0; rest &= rest - 1) {
      int row = Long.numberOfTrailingZeros(rest);
      spans[count++] = column.isNull(row) ? NULL : column.span(row);
    }
    add(column.bytes(), spans, 0, count);
  }
}
