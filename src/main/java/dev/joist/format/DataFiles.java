package dev.joist.format;

import dev.joist.format.parquet.read.ParquetFile;
import dev.joist.table.FileHead;
import dev.joist.table.ReadOptions;
import dev.joist.table.TableFile;
import java.io.IOException;

/** Opens the files that a table's log lists. They are Parquet, whatever they are called. */
public final class DataFiles {
  private DataFiles() {}

  public static TableFile open(FileHead file, ReadOptions options) throws IOException {
    return ParquetFile.open(file, options);
  }
}
