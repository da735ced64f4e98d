package dev.joist.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Makes an input file, unless it is there already. */
final class DataFiles {
  /** Writes a file's content. */
  interface Content {
    void writeTo(Path file) throws IOException, InterruptedException;
  }

  private DataFiles() {}

  static void make(Path file, Content content) throws IOException, InterruptedException {
    if (!Files.exists(file)) {
      System.err.println("Generating " + file.getFileName());
      // Renamed once whole, so that an interrupted run leaves nothing that passes for data.
      Path partial = file.resolveSibling("partial");
      content.writeTo(partial);
      Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
    }
  }

  /** Has DuckDB write the rows of a query, with its own defaults. */
  static void make(Path file, FileFormat format, String query)
      throws IOException, InterruptedException {
    make(
        file,
        partial ->
            Processes.firstLine(Commands.sql(format.write(query, partial)).toArray(String[]::new)));
  }
}
