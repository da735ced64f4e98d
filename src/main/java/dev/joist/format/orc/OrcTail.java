package dev.joist.format.orc;

import dev.joist.table.file.MalformedFileException;
import dev.joist.table.file.SeekableFile;
import java.io.IOException;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.orc.OrcProto;
import org.apache.orc.Reader;
import org.apache.orc.StripeInformation;

/** Checks what the end of an ORC file says, where the library would read on and give wrong rows. */
final class OrcTail {
  private static final String MAGIC = "ORC";

  /** The columns in which Hive wraps each row of a transactional table. */
  private static final String ACID_COLUMNS =
      "(?i)operation,originalTransaction,bucket,rowId,currentTransaction,row";

  private OrcTail() {}

  /** Checks the postscript, which says how the footer is to be read. */
  static void checkPostscript(SeekableFile file) throws IOException {
    long last = file.size() - 1;
    int length = file.range(last, file.size()).read();
    OrcProto.PostScript postscript =
        OrcProto.PostScript.parseFrom(file.range(last - length, last).readAllBytes());
    if (!postscript.getMagic().equals(MAGIC)) {
      throw new IOException("The file does not end as ORC does");
    }
    if (postscript.getCompression() == OrcProto.CompressionKind.BROTLI) {
      throw new MalformedFileException(
          "it is ORC compressed with Brotli, which Joist cannot read. Write it again with zstd, zlib, Snappy or LZ4.");
    }
  }

  static void checkFooter(Reader reader, long sizeBytes) throws IOException {
    if (String.join(",", fieldNames(reader)).matches(ACID_COLUMNS)) {
      throw new MalformedFileException(
          "it is a transactional (Hive ACID) ORC file, whose rows other files may change or delete. Export the table's current rows, and join those.");
    }
    // Without the keys, the library gives the masked values as if they were the real ones.
    if (reader.getFileTail().getFooter().hasEncryption()) {
      throw new MalformedFileException(
          "it has encrypted ORC columns, which Joist cannot read. Write it again without encryption.");
    }
    long end = MAGIC.length();
    long rows = 0;
    for (StripeInformation stripe : reader.getStripes()) {
      if (stripe.getOffset() < end
          || LongStream.of(
                  stripe.getIndexLength(), stripe.getDataLength(), stripe.getFooterLength())
              .anyMatch(length -> length < 0 || length > sizeBytes)
          || stripe.getNumberOfRows() < 0) {
        throw new IOException("A stripe is out of place");
      }
      end = Math.addExact(stripe.getOffset(), stripe.getLength());
      rows = Math.addExact(rows, stripe.getNumberOfRows());
    }
    // Two files that were joined end to end would otherwise pass for the second.
    if (rows != reader.getNumberOfRows() || end + tailBytes(reader.getFileTail()) != sizeBytes) {
      throw new IOException("The stripes are not the whole file");
    }
  }

  /**
   * Returns the names of the top-level fields, of which there are none if the rows are no structs.
   */
  static List<String> fieldNames(Reader reader) {
    return reader.getFileTail().getFooter().getTypes(0).getFieldNamesList();
  }

  private static long tailBytes(OrcProto.FileTail tail) {
    OrcProto.PostScript postscript = tail.getPostscript();
    return postscript.getStripeStatisticsLength()
        + postscript.getMetadataLength()
        + postscript.getFooterLength()
        + tail.getPostscriptLength()
        + 1;
  }
}
