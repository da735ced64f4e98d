package dev.joist.format.parquet.read;

import dev.joist.format.parquet.schema.Node;
import dev.joist.format.parquet.schema.TimeConventions;
import dev.joist.kernel.type.ColumnType;
import dev.joist.storage.Location;
import dev.joist.table.BatchReader;
import dev.joist.table.ColumnRequest;
import dev.joist.table.ScanContext;
import dev.joist.table.Split;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;

/**
 * Neighbouring row groups of a file.
 *
 * @param source the file
 * @param groups the row groups
 */
record ParquetSplit(Source source, List<Group> groups) implements Split {
  /** A column of the table: a top-level one of the file, or a member of its structs. */
  record Selection(String name, Node node) implements Serializable {
    ColumnType type() {
      return node.type();
    }
  }

  /**
   * What the splits of one file share.
   *
   * @param dataEnd the offset of the footer, before which every page ends
   * @param maxValueBytes the limit of one nested value
   */
  record Source(
      String name,
      Location location,
      long dataEnd,
      List<Selection> columns,
      TimeConventions times,
      int maxValueBytes)
      implements Serializable {}

  /**
   * One row group.
   *
   * @param number its number in the file, from 1
   * @param rowsBefore the rows of the groups before it
   * @param chunks one for each leaf column
   * @param dataBytes an estimate of its values' bytes
   * @param diskBytes the bytes of its pages in the file
   */
  record Group(
      int number, long rowsBefore, long rows, PackedChunks chunks, long dataBytes, long diskBytes)
      implements Serializable {}

  @Override
  public long dataBytes() {
    return groups.stream().mapToLong(Group::dataBytes).sum();
  }

  @Override
  public long diskBytes() {
    return groups.stream().mapToLong(Group::diskBytes).sum();
  }

  @Override
  public BatchReader open(ColumnRequest request, ScanContext context) throws IOException {
    return new RowGroupReader(this, request, context);
  }
}
