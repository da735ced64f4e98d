package dev.joist.benchmark;

import java.nio.file.Path;
import java.util.Locale;

/** A format of inputs and outputs, and how DuckDB's SQL reads and writes it. */
enum FileFormat {
  CSV(
      "read_csv(%s, all_varchar = true, header = true, delim = ',', quote = '\"', escape = '\"')",
      "csv, HEADER"),
  PARQUET("read_parquet(%s)", "parquet"),
  JSONL("read_json(%s, format = 'newline_delimited')", "json");

  private final String reader;
  private final String writerOptions;

  FileFormat(String reader, String writerOptions) {
    this.reader = reader;
    this.writerOptions = writerOptions;
  }

  String extension() {
    return "." + name().toLowerCase(Locale.ROOT);
  }

  /** Returns the table that a file is. */
  String read(Path file) {
    return reader.formatted(literal(file));
  }

  /** Returns the table that a CSV file is, given each column's name and type. */
  static String typedCsv(Path file, String types) {
    return "read_csv(%s, auto_detect = false, header = true, delim = ',', quote = '\"', escape = '\"', columns = {%s})"
        .formatted(literal(file), types);
  }

  /** Returns the statement that writes a query's rows. */
  String write(String query, Path file) {
    return "COPY (%s) TO %s (FORMAT %s);".formatted(query, literal(file), writerOptions);
  }

  static String literal(Path path) {
    return "'" + path.toString().replace("'", "''") + "'";
  }
}
