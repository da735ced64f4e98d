package dev.joist.table.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.joist.job.BadDataException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Recognizes binary files that were given as text, so that the error can say what to do instead.
 */
final class ForeignFiles {
  private static final String SAVE = "Save it as .xlsx or as CSV UTF-8, and join that.";
  private static final String EXPORT =
      "Open it with a tool that reads it, save it as Parquet or CSV, and join that.";
  private static final String UNPACK =
      "Decompress it first; gzip, bzip2, zstd, xz and ZIP are read as they are.";
  private static final String UNPACK_HADOOP =
      "Decompress it first, with hadoop fs -text if Hadoop or Spark wrote it.";
  private static final String AS_IT_IS =
      "Joist reads it if it is not compressed again, and no other --format is given.";

  /** These codecs have no signature, so Hadoop too goes by the name. */
  private static final Pattern HADOOP_CODEC = Pattern.compile("(?i)\\.(lzo|lzo_deflate)\\z");

  /**
   * Other codecs that have no signature. {@code .br} counts only after an extension of text, since
   * it may end a domain name.
   */
  private static final Pattern OTHER_CODEC =
      Pattern.compile("(?i)\\.(lzma|zlib|zz|(?<=\\.(?:csv|tsv|txt)\\.)br)\\z");

  /**
   * ORC's signature. A CSV header may also begin with "ORC", but no control characters follow it
   * there.
   */
  static final Signature ORC =
      new Signature(
          "ORC([\\x00-\\x08\\x0E-\\x1F]|.{0,64}[\\x00\\x04-\\x08\\x10-\\x19]|.*\\x03ORC.\\z)",
          "an ORC file",
          AS_IT_IS);

  /** Tables that Joist does not read, or reads only if they are not compressed again. */
  private static final List<Signature> TABLES =
      List.of(
          ORC,
          new Signature("\\xD0\\xCF\\x11\\xE0", "an old or encrypted Excel workbook", SAVE),
          new Signature(
              "\\x09[\\x00\\x02\\x04][\\x04\\x06]\\x00", "a worksheet of Excel 4 or earlier", SAVE),
          new Signature("Obj\\x01", "an Avro file", AS_IT_IS),
          new Signature("ARROW1\\x00|FEA1\\x00", "an Arrow (Feather) file", EXPORT),
          // An Arrow stream has no magic. It begins with a continuation marker, which old writers
          // omit, a length, and a small offset.
          new Signature(
              "(\\xFF{4})?...\\x00[\\x04\\x08\\x0C\\x10\\x14\\x18]\\x00{3}",
              "an Arrow stream", EXPORT));

  private static final List<Signature> FORMATS =
      List.of(
          new Signature("PK(\\x03\\x04|\\x05\\x06)", "a ZIP archive or a workbook", AS_IT_IS),
          new Signature("PAR1([\\x00-\\x08\\x0E-\\x1F]|.*PAR1\\z)", "a Parquet file", AS_IT_IS),
          new Signature(
              "SEQ[\\x04-\\x06].[\\w$]+\\.",
              "a Hadoop SequenceFile",
              "Export it with hadoop fs -text, and join that."),
          new Signature("\\xFF\\x06\\x00\\x00sNaPpY|\\x82SNAPPY\\x00", "a Snappy archive", UNPACK),
          new Signature("\\x89LZO\\x00", "an lzop archive", UNPACK),
          new Signature("LZIP\\x01[\\x0C-\\x1D]", "an lzip archive", UNPACK),
          new Signature("\\x1F\\x9D", "a .Z archive", UNPACK),
          new Signature(
              "SQLite format 3\\x00",
              "an SQLite database",
              "Unpack it, and join the database itself."),
          new Signature("%PDF-\\d", "a PDF document", EXPORT),
          new Signature("\\xFD7zXZ\\x00", "an xz archive", UNPACK),
          new Signature("7z\\xBC\\xAF", "a 7-Zip archive", UNPACK),
          new Signature("\\x04\\x22\\x4D\\x18", "an LZ4 archive", UNPACK),
          new Signature("\\x1F\\x8B", "compressed twice", UNPACK),
          new Signature(".{256}\\x00ustar", "a tar archive", UNPACK));

  record Signature(String signature, String what, String wayOut) {
    boolean begins(String start) {
      return Pattern.compile(signature, Pattern.DOTALL).matcher(start).lookingAt();
    }

    void refuse(String name, String start) {
      if (begins(start)) {
        throw new BadDataException(name + " is " + what + ", not text. " + wayOut);
      }
    }
  }

  private ForeignFiles() {}

  /** Throws if the first bytes of a file with no byte-order mark show that it is something else. */
  static void refuse(String name, byte[] head, Charset declared) {
    String start = new String(head, ISO_8859_1);
    refuseTable(name, start);
    for (Signature format : FORMATS) {
      format.refuse(name, start);
    }
    refuseSuffix(name, HADOOP_CODEC, UNPACK_HADOOP);
    refuseSuffix(name, OTHER_CODEC, UNPACK);
    refuseZeros(name, head, declared);
  }

  /**
   * Throws if a file's first bytes, decoded as ISO 8859-1, show a table format that Joist does not
   * read.
   */
  static void refuseTable(String name, String start) {
    for (Signature format : TABLES) {
      format.refuse(name, start);
    }
  }

  private static void refuseSuffix(String name, Pattern codec, String wayOut) {
    Matcher suffix = codec.matcher(name);
    if (suffix.find()) {
      throw new BadDataException(
          name
              + " is named as a "
              + suffix.group()
              + " archive, which Joist cannot read. "
              + wayOut);
    }
  }

  private static void refuseZeros(String name, byte[] head, Charset declared) {
    int length = head.length;
    while (length > 0 && head[length - 1] == 0) {
      length--;
    }
    if (length == 0 && head.length > 1) {
      throw new BadDataException(
          name
              + " begins with nothing but zero bytes, so it is not text. Fetch or write it again.");
    }
    // ASCII text in UTF-16 or UTF-32 is also valid UTF-8, so decoding alone would accept it, with
    // NULs in its keys.
    long zeros = IntStream.range(0, length).filter(at -> head[at] == 0).count();
    if (zeros > 1 && zeros * 5 > length && !declared.name().matches("(?i).*UTF-(16|32).*")) {
      throw new BadDataException(
          name
              + " is full of zero bytes, so it is not "
              + declared.name()
              + " text. If it is UTF-16 with no byte-order mark, use --encoding UTF-16LE or"
              + " UTF-16BE.");
    }
  }
}
