package dev.joist.table;

import dev.joist.job.Input;
import dev.joist.job.JoistException;
import java.io.IOException;
import java.util.List;

/**
 * Opens the files of one input. Files are opened in order on one thread until one has columns, so
 * that this file can supply what later ones leave unspecified. After that, several threads call at
 * once.
 */
public interface TableOpener {
  /**
   * Reads as little of a file as gives its columns and its size.
   *
   * @param readers every input of the job that lists this file, in order, this one among them
   * @throws JoistException if it is no table, or lacks a key column
   */
  TableFile open(FileHead file, List<Input> readers) throws IOException;

  /**
   * Opens each table that the input chooses in a file, such as the sheets of a workbook. {@link
   * #open} gives only the first.
   */
  default List<TableFile> openAll(FileHead file, List<Input> readers) throws IOException {
    return List.of(open(file, readers));
  }
}
