package dev.joist.format.parquet.schema;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.joist.job.BadDataException;
import dev.joist.kernel.row.Swar;
import dev.joist.table.file.MalformedFileException;
import dev.joist.words.Phrases;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import org.apache.commons.io.EndianUtils;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.output.CountingOutputStream;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.Util;

/**
 * The metadata at the end of a Parquet file. Its row groups are read and written one at a time,
 * since decoded they take many times their bytes.
 *
 * @param metadata what it says, but for the row groups
 * @param start its offset, which is where the data ends
 */
public record Footer(FileMetaData metadata, long start) {
  public static final String MAGIC = "PAR1";

  /** What to call it in a message about its file. */
  public static final String PART = "its Parquet footer";

  static final String WRITER = "joist";

  /** About two million column chunks. */
  private static final int MAX_BYTES = 128 << 20;

  private static final int TAIL_BYTES = Integer.BYTES + 4;

  /** Decoded, a schema or a row group takes up to about this many times its bytes. */
  private static final int HEAP_BYTES_PER_BYTE = 40;

  /** Opens a file's bytes between two offsets. */
  public interface Ranges {
    InputStream open(long from, long to) throws IOException;
  }

  /** Reads a file's footer, and passes its row groups to {@code groups} in order. */
  public static Footer read(Ranges file, long sizeBytes, IOConsumer<RowGroup> groups)
      throws IOException {
    return MalformedFileException.decoding(PART, () -> decode(file, sizeBytes, groups));
  }

  private static Footer decode(Ranges file, long sizeBytes, IOConsumer<RowGroup> groups)
      throws IOException {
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
    FileMetaData metadata = new FileMetaData();
    try {
      Util.readFileMetaData(
          new BufferedInputStream(file.open(start, start + length), Math.min(length, 1 << 20)),
          new FooterFields(metadata, groups.asConsumer()),
          false,
          null,
          null,
          length);
      // The footer is read field by field, so a damaged one that ends early would otherwise look
      // like that of an empty file.
      if (!metadata.isSetSchema() || !metadata.isSetNum_rows()) {
        throw new EOFException();
      }
      return new Footer(metadata, start);
    } catch (OutOfMemoryError full) {
      if ((long) length * HEAP_BYTES_PER_BYTE > Runtime.getRuntime().maxMemory() / 8) {
        throw full;
      }
      throw new IOException("A length in it is impossible", full);
    }
  }

  /**
   * Writes the footer, its length and the closing magic. {@code rows} is the total of all row
   * groups.
   */
  public static void write(
      List<SchemaElement> schema, List<RowGroup> groups, long rows, OutputStream file)
      throws IOException {
    FileMetaData metadata = new FileMetaData(1, schema, rows, groups);
    // Readers trust statistics only if created_by has this form and the column order is declared.
    metadata.setCreated_by(WRITER + " version 1.0.0 (build release)");
    metadata.setKey_value_metadata(TimeConventions.standardCalendar());
    metadata.setColumn_orders(
        schema.stream()
            .filter(SchemaElement::isSetType)
            .map(leaf -> ColumnOrder.TYPE_ORDER(new TypeDefinedOrder()))
            .toList());
    CountingOutputStream out = new CountingOutputStream(new BufferedOutputStream(file));
    Util.writeFileMetaData(metadata, out);
    if (out.getByteCount() > MAX_BYTES) {
      throw new BadDataException(
          "The Parquet output would have a footer of %s, for %s, past the limit of %s. Write a directory of several files, or --select fewer columns."
              .formatted(
                  Phrases.size(out.getByteCount()),
                  Phrases.count(groups.size(), "row group"),
                  Phrases.size(MAX_BYTES)));
    }
    EndianUtils.writeSwappedInteger(out, out.getCount());
    out.write(MAGIC.getBytes(ISO_8859_1));
    out.flush();
  }
}
