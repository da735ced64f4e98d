package dev.joist.source.files;

import dev.joist.job.Input;
import dev.joist.job.RunFailedException;
import dev.joist.kernel.row.ReversibleCellEncoder;
import dev.joist.report.InputReport;
import dev.joist.source.spi.Source;
import dev.joist.storage.Listing;
import dev.joist.storage.Location;
import dev.joist.storage.Storage;
import dev.joist.table.FileColumns;
import dev.joist.table.RowGroup;
import dev.joist.table.SizeEstimate;
import dev.joist.table.TableFile;
import dev.joist.table.TableSchema;
import dev.joist.table.Trait;
import dev.joist.table.audit.InputStats;
import dev.joist.table.audit.Omission;
import dev.joist.table.audit.RowLocation;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * An input whose files have been listed and opened.
 *
 * @param input what was asked for
 * @param format that of its first file
 * @param inputNumber its number in the job
 * @param listed all its files, as they were before any was read
 * @param files those that hold anything, in order, with one for each sheet of a workbook
 * @param fileCount how many they are, with a workbook counted once
 * @param schema its columns
 * @param blankRows the blank rows that no task will read
 * @param titleRows likewise, the titles
 * @param omitted likewise, what options left out
 * @param notes what the summary should mention
 * @param size the size of all its files
 * @param lacksNulls whether a file is of a format that has only empty values
 * @param ownWidth the columns that the files hold themselves
 * @param skipped what filters have ruled out
 */
record FileSource(
    Input input,
    String format,
    int inputNumber,
    List<Listing.Found> listed,
    List<PlannedFile> files,
    int fileCount,
    TableSchema schema,
    long blankRows,
    long titleRows,
    InputStats omitted,
    List<String> notes,
    SizeEstimate size,
    boolean lacksNulls,
    int ownWidth,
    Skipped skipped)
    implements Source {

  /** One file or sheet, as a part of the source and as its format sees it. */
  record PlannedFile(Source.Part part, TableFile table) {
    static PlannedFile of(String name, Set<Trait> traits, FileColumns columns, TableFile table) {
      return new PlannedFile(
          new Source.Part(
              name, traits, columns, table::splits, line -> table.describeLine(name, line)),
          table);
    }
  }

  @Override
  public Source withoutRowGroups(RowGroupFilter filter) {
    List<PlannedFile> kept = new ArrayList<>();
    InputStats leftOut = new InputStats();
    leftOut.add(omitted);
    SizeEstimate keptSize = SizeEstimate.EMPTY;
    long count = 0;
    for (PlannedFile file : files) {
      List<RowGroup> groups = file.table().rowGroups();
      Part part = file.part();
      BitSet rejected = new BitSet();
      for (int number = 0; number < groups.size(); number++) {
        Optional<Omission> why = filter.rejects(groups.get(number), part.columns());
        if (why.isPresent()) {
          rejected.set(number);
          RowLocation place =
              new RowLocation(
                  inputNumber,
                  kept.size(),
                  groups.get(number).rowsBefore() + 1,
                  part.name() + ", row " + (groups.get(number).rowsBefore() + 1));
          leftOut.countOmitted(why.get(), groups.get(number).rows(), () -> place);
        }
      }
      TableFile rest = file.table().without(rejected);
      kept.add(PlannedFile.of(part.name(), part.traits(), part.columns(), rest));
      keptSize = keptSize.plus(rest.estimate());
      count += rejected.cardinality();
    }
    return new FileSource(
        input,
        format,
        inputNumber,
        listed,
        kept,
        fileCount,
        schema,
        blankRows,
        titleRows,
        leftOut,
        notes,
        keptSize,
        lacksNulls,
        ownWidth,
        new Skipped(skipped.files(), count));
  }

  @Override
  public List<Part> parts() {
    return files.stream().map(PlannedFile::part).toList();
  }

  /** Estimates the share from the first file alone. */
  @Override
  public double shareOf(List<Integer> columns) throws IOException {
    return files.isEmpty() ? 1 : shareOf(files.get(0), columns);
  }

  @Override
  public InputReport report(InputStats read) {
    InputStats all = new InputStats();
    all.add(omitted);
    all.add(read);
    return all.report(input, fileCount, blankRows, titleRows, notes);
  }

  private static double shareOf(PlannedFile file, List<Integer> columns) throws IOException {
    int width = file.table().schema().width();
    List<Integer> places =
        columns.stream()
            .map(file.part().columns().places()::get)
            .filter(place -> place < width)
            .sorted()
            .toList();
    return places.size() == width ? 1 : file.table().shareOf(places);
  }

  /**
   * Returns the {@link TableFile#verbatimEncoder} that all its files share, if they have all its
   * columns.
   */
  @Override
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

  /**
   * Fails unless each file is still the one that was planned. Tasks open files by name and trust
   * the planned size and columns, so only then are the rows read those of one whole version. In an
   * object store, each read checks the version itself.
   */
  @Override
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

  @Override
  public String describe() {
    return files.isEmpty() ? "Input " + input.name() : files.get(0).part().name();
  }
}
