package dev.joist.source.files;

import dev.joist.job.Format;
import dev.joist.job.Input;
import dev.joist.job.RunFailedException;
import dev.joist.kernel.row.ReversibleCellEncoder;
import dev.joist.resources.Workers;
import dev.joist.source.RowsSize;
import dev.joist.storage.Listing;
import dev.joist.storage.Location;
import dev.joist.storage.Storage;
import dev.joist.table.FileColumns;
import dev.joist.table.SizeEstimate;
import dev.joist.table.TableFile;
import dev.joist.table.TableSchema;
import dev.joist.table.audit.InputStats;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * An input whose files have been listed and opened.
 *
 * @param input what was asked for
 * @param listed all its files, as they were before any was read
 * @param files those that hold anything, in order
 * @param schema its columns
 * @param blankRows the blank rows that no task will read
 * @param titleRows likewise, the titles
 * @param omitted likewise, what options left out
 * @param notes what the summary should mention
 * @param size the size of all its files
 * @param lacksNulls whether a file is of a format that has only empty values
 */
public record FileSource(
    Input input,
    List<Listing.Found> listed,
    List<PlannedFile> files,
    TableSchema schema,
    long blankRows,
    long titleRows,
    InputStats omitted,
    List<String> notes,
    SizeEstimate size,
    boolean lacksNulls) {

  /**
   * One file of an input.
   *
   * @param name what to call it in messages
   * @param format its format
   * @param table its table
   * @param columns where each of the input's columns stands in it
   */
  public record PlannedFile(String name, Format format, TableFile table, FileColumns columns) {}

  /** Returns the size of its rows when they have only these columns, which are sorted. */
  public RowsSize rowsSize(List<Integer> columns, Workers workers) throws IOException {
    // A small input is broadcast anyway, and on a cluster too low an estimate cannot be mended.
    boolean whole = columns.size() == schema.width() || isSmall(workers) || workers.isRemote();
    double share = whole || files.isEmpty() ? 1 : shareOf(files.get(0), columns);
    return new RowsSize((long) (share * size.dataBytes()), size.rows());
  }

  private static double shareOf(PlannedFile file, List<Integer> columns) throws IOException {
    int width = file.table().schema().width();
    List<Integer> places =
        columns.stream()
            .map(file.columns().places()::get)
            .filter(place -> place < width)
            .sorted()
            .toList();
    return places.size() == width ? 1 : file.table().shareOf(places);
  }

  /**
   * Returns the {@link TableFile#verbatimEncoder} that all its files share, if they have all its
   * columns.
   */
  public Optional<ReversibleCellEncoder> verbatimEncoder() {
    List<Optional<ReversibleCellEncoder>> encoders =
        files.stream()
            .map(
                file ->
                    file.table()
                        .verbatimEncoder()
                        .filter(any -> file.table().schema().width() == schema.width()))
            .distinct()
            .toList();
    return encoders.size() == 1 ? encoders.get(0) : Optional.empty();
  }

  public boolean hasFilesButNoWorkbook() {
    return !files.isEmpty() && files.stream().noneMatch(file -> file.format() == Format.XLSX);
  }

  /** Returns whether users may count on its being broadcast. */
  public boolean isSmall(Workers workers) {
    return size.apparentBytes() <= workers.smallInputBytes();
  }

  /**
   * Fails unless each file is still the one that was planned. Tasks open files by name and trust
   * the planned size and columns, so only then are the rows read those of one whole version. In an
   * object store each read sees to that itself.
   */
  public void checkUnchanged() throws IOException {
    for (Listing.Found file : listed) {
      Location location = file.location();
      if (file.status().kind() == Storage.Kind.FILE
          && !location.isInObjectStore()
          && !location.storage().status(location.path()).equals(file.status())) {
        throw new RunFailedException(
            file.name()
                + " changed while it was being joined, so nothing was published. Run the join when"
                + " the file is finished, or join a copy of it.",
            null);
      }
    }
  }

  /** Returns what to call it in a message about its columns. */
  public String describe() {
    return files.isEmpty() ? "Input " + input.name() : files.get(0).name();
  }
}
