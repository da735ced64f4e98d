package dev.joist.format.orc;

import dev.joist.storage.Location;
import dev.joist.table.BatchReader;
import dev.joist.table.ColumnRequest;
import dev.joist.table.ScanContext;
import dev.joist.table.Split;
import dev.joist.table.file.SeekableFile;
import dev.joist.table.typed.TypedReader;
import dev.joist.table.typed.TypedTable;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.apache.commons.io.IOUtils;

/**
 * Neighbouring stripes of an ORC file.
 *
 * @param sizeBytes the size of the whole file
 */
record OrcSplit(TypedTable table, Location location, long sizeBytes, List<Stripe> stripes)
    implements Split {
  /** A stripe that has rows. Its number counts from 1. */
  record Stripe(int number, long diskBytes, long rowsBefore, long rows, long dataBytes)
      implements Serializable {}

  OrcSplit with(List<Stripe> others) {
    return new OrcSplit(table, location, sizeBytes, others);
  }

  @Override
  public long dataBytes() {
    return stripes.stream().mapToLong(Stripe::dataBytes).sum();
  }

  @Override
  public long diskBytes() {
    return stripes.stream().mapToLong(Stripe::diskBytes).sum();
  }

  @Override
  public BatchReader open(ColumnRequest request, ScanContext context) throws IOException {
    List<Integer> fields = table.fieldsOf(request, context);
    SeekableFile file = new SeekableFile(location, sizeBytes);
    try {
      return new TypedReader(
          table, fields, new OrcRows(this, file, fields, context.progress()), request, context);
    } catch (IOException | RuntimeException failure) {
      IOUtils.closeQuietly(file);
      throw failure;
    }
  }
}
