package dev.joist.format.parquet.write;

import dev.joist.format.parquet.schema.Footer;
import dev.joist.storage.Location;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.function.Uncheck;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;

/**
 * Collects the metadata of a file's row groups in a {@link Spool}, since that of a wide table would
 * fill the heap.
 */
final class FooterWriter implements Closeable {
  private static final int BUFFER_BYTES = 8 << 10;

  private final Spool spool;

  /** Where in the spool each group begins, and then where the last ends. */
  private final List<Long> offsets = new ArrayList<>(List.of(0L));

  private long rows;

  FooterWriter(Location folder) {
    spool = new Spool(folder);
  }

  void add(RowGroup group) throws IOException {
    // The row group is wrapped in a footer, since the library has no method to serialize one alone.
    ByteArrayOutputStream encoded = new ByteArrayOutputStream();
    Util.writeFileMetaData(new FileMetaData(1, List.of(), 0, List.of(group)), encoded);
    spool.add(encoded.toByteArray(), 0, encoded.size());
    offsets.add(spool.size());
    rows += group.getNum_rows();
  }

  /** Writes the bytes that end the file. */
  void write(List<SchemaElement> schema, OutputStream file) throws IOException {
    spool.finish(1);
    List<RowGroup> decodedInTurn =
        new AbstractList<>() {
          @Override
          public RowGroup get(int index) {
            return Uncheck.get(() -> group(index));
          }

          @Override
          public int size() {
            return offsets.size() - 1;
          }
        };
    try {
      Footer.write(schema, decodedInTurn, rows, file);
    } catch (UncheckedIOException ofSpool) {
      throw ofSpool.getCause();
    }
  }

  private RowGroup group(int index) throws IOException {
    return Util.readFileMetaData(
            spool.range(offsets.get(index), offsets.get(index + 1), BUFFER_BYTES))
        .getRow_groups()
        .get(0);
  }

  @Override
  public void close() throws IOException {
    spool.close();
  }
}
