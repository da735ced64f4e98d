package dev.joist.format;

import dev.joist.job.Format;
import dev.joist.job.InvalidJobException;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the ending of a file's name promises. */
final class FileNames {
  private static final Set<String> OTHER_FORMATS =
      Set.of(
          "arrow",
          "avro",
          "db",
          "dbf",
          "dta",
          "duckdb",
          "feather",
          "h5",
          "hdf5",
          "htm",
          "html",
          "ods",
          "orc",
          "pdf",
          "rds",
          "sas7bdat",
          "sav",
          "seq",
          "sqlite",
          "xls",
          "xlsb",
          "xlsm",
          "xml");

  /**
   * The endings of codecs, including those that Joist can write. It writes only one, named by the
   * last ending.
   */
  private static final Set<String> CODECS =
      Set.of(
          "7z", "br", "bz", "bz2", "bzip2", "deflate", "gz", "gzip", "lz", "lz4", "lzma", "lzo",
          "rar", "snappy", "sz", "tar", "tbz2", "tgz", "txz", "xz", "z", "zip", "zlib", "zst",
          "zstd");

  private static final Set<String> BINARY =
      Set.of(
          "arrow", "arrows", "avro", "feather", "ods", "orc", "parq", "parquet", "pq", "xls",
          "xlsb", "xlsm", "xlsx", "zip");

  private static final Set<String> MARKUP = Set.of("htm", "html", "mht", "xls", "xlsx", "xml");

  private FileNames() {}

  private static String ending(String path) {
    int dot = path.lastIndexOf('.');
    return dot > path.lastIndexOf('/') ? path.substring(dot + 1).toLowerCase(Locale.ROOT) : "";
  }

  static @Nullable Format format(String path) {
    return switch (ending(path)) {
      case "csv", "tsv" -> Format.CSV;
      case "parquet", "parq", "pq" -> Format.PARQUET;
      case "jsonl", "ndjson", "json" -> Format.JSONL;
      case "xlsx" -> Format.XLSX;
      default -> null;
    };
  }

  /** Returns whether it names a format that is no text, and whose files are never empty. */
  static boolean promisesBinary(String path) {
    return BINARY.contains(ending(path));
  }

  static boolean promisesOrc(String path) {
    return ending(path).equals("orc");
  }

  /** Returns whether systems give such a name to HTML or XML. */
  static boolean mayBeMarkup(String path) {
    return MARKUP.contains(ending(path));
  }

  /**
   * Refuses the name of a format or codec that Joist cannot write.
   *
   * @param bare the path without the ending of a codec that it can
   */
  static void refuseUnwritable(String path, String bare) {
    String ending = ending(bare);
    if (OTHER_FORMATS.contains(ending)) {
      throw new InvalidJobException(
          "%s is named as .%s, which Joist cannot write. End the name in .csv, .tsv, .parquet, .jsonl, .json or .xlsx."
              .formatted(path, ending));
    }
    if (CODECS.contains(ending)) {
      throw new InvalidJobException(
          "%s is named as .%s, which Joist cannot write. End the name in .csv, .csv.gz, .csv.bz2, .csv.xz or .csv.zst."
              .formatted(path, ending));
    }
  }
}
