package dev.joist.benchmark;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** What a work is: its two files, and the same request to Joist and to DuckDB. */
interface Scenario {
  default Path left(Dataset data) {
    return data.file("left", FileFormat.CSV);
  }

  default Path right(Dataset data) {
    return data.file("right", FileFormat.CSV);
  }

  /** Writes the files that are not there yet. */
  void generate(Dataset data) throws IOException, InterruptedException;

  /** Returns Joist's arguments, without the output. */
  List<String> arguments(Dataset data);

  /** Returns DuckDB's way to the rows that Joist writes. */
  String query(Dataset data);

  /** Returns the statements that DuckDB needs before that, to choose its best plan. */
  default String settings() {
    return "";
  }
}
