package dev.joist.format.parquet.schema;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Swar;
import dev.joist.table.file.MalformedFileException;
import dev.joist.words.Phrases;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.Util;

/**
 * The metadata at the end of a Parquet file.
 *
 * @param metadata what it says
 * @param start its offset, which is where the data ends
 */
public record Footer(FileMetaData metadata, long start) {
  public static final String MAGIC = "PAR1";

  static final String WRITER = "joist";

  /** About a million column chunks. */
  private static final int MAX_BYTES = 128 << 20;

  private static final int TAIL_BYTES = Integer.BYTES + 4;

  /** Decoded, metadata takes up to about this many times its bytes. */
  private static final int HEAP_BYTES_PER_BYTE = 40;

  /** Opens a file's bytes between two offsets. */
  public interface Ranges {
    InputStream open(long from, long to) throws IOException;
  }

  public static Footer read(Ranges file, long sizeBytes) throws IOException {
    return MalformedFileException.decoding("its Parquet footer", () -> decode(file, sizeBytes));
  }

  private static Footer decode(Ranges file, long sizeBytes) throws IOException {
    byte[] tail = file.open(Math.max(0, sizeBytes - TAIL_BYTES), sizeBytes).readNBytes(TAIL_BYTES);
    String magic = new String(tail, ISO_8859_1);
    if (magic.endsWith("PARE")) {
      throw new MalformedFileException(
          "it is encrypted Parquet, which Joist cannot read. Decrypt it first.");
    }
    if (!magic.endsWith(MAGIC)) {
      throw new MalformedFileException(
          "it does not end as Parquet does, so it is cut off, or of another format. Fetch or write the file again.");
    }
    int length = Swar.getInt(tail, 0);
    long start = sizeBytes - TAIL_BYTES - length;
    if (length <= 0 || start < MAGIC.length()) {
      throw new EOFException();
    }
    if (length > MAX_BYTES) {
      throw new MalformedFileException(
          "its Parquet footer has "
              + Phrases.size(length)
              + ", past the limit of "
              + Phrases.size(MAX_BYTES)
              + ". Write it with larger row groups, or as several files.");
    }
    try {
      return new Footer(
          Util.readFileMetaData(
              new BufferedInputStream(file.open(start, start + length), Math.min(length, 1 << 20)),
              length),
          start);
    } catch (OutOfMemoryError full) {
      if ((long) length * HEAP_BYTES_PER_BYTE > Runtime.getRuntime().maxMemory() / 8) {
        throw full;
      }
      throw new IOException("A length in it is impossible", full);
    }
  }

  /** Returns the bytes that end a file of these row groups. */
  public static byte[] encode(List<SchemaElement> schema, List<RowGroup> groups)
      throws IOException {
    FileMetaData metadata =
        new FileMetaData(1, schema, groups.stream().mapToLong(RowGroup::getNum_rows).sum(), groups);
    // Readers trust statistics only from a writer that is named in this form, and in a stated
    // order.
    metadata.setCreated_by(WRITER + " version 1.0.0 (build release)");
    metadata.setKey_value_metadata(TimeConventions.standardCalendar());
    metadata.setColumn_orders(
        schema.stream()
            .filter(SchemaElement::isSetType)
            .map(leaf -> ColumnOrder.TYPE_ORDER(new TypeDefinedOrder()))
            .toList());
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Util.writeFileMetaData(metadata, out);
    Bytes tail = new Bytes();
    tail.addInt(out.size());
    tail.add(MAGIC.getBytes(ISO_8859_1));
    out.writeBytes(tail.toArray());
    return out.toByteArray();
  }
}
