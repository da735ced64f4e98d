package dev.joist.source.files;

import dev.joist.job.BadDataException;
import dev.joist.job.Input;
import dev.joist.job.InvalidJobException;
import dev.joist.kernel.key.Dates;
import dev.joist.kernel.parallel.ParallelMap;
import dev.joist.resources.RunFolders;
import dev.joist.source.compute.FolderFilter;
import dev.joist.source.spi.Source;
import dev.joist.storage.Listing;
import dev.joist.table.ColumnNames;
import dev.joist.table.ReadOptions;
import dev.joist.table.SizeEstimate;
import dev.joist.table.TableFile;
import dev.joist.table.Trait;
import dev.joist.table.audit.InputStats;
import dev.joist.table.audit.Omission;
import dev.joist.table.audit.RowLocation;
import dev.joist.words.Phrases;
import java.io.IOException;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Opens each file of one input, and checks that they make one table. */
public final class FileSourceOpener {
  private static final Pattern VALUE_FOLDER = Pattern.compile("(?:^|/)([^/=]+=[^/]*)/");

  /** Opening mostly waits on storage, not on the processor. */
  private static final int MAX_THREADS = 16;

  private static final int MAX_FILE_NOTES = 5;

  private final ReadOptions options;
  private final Input input;
  private final FileOpener opener;
  private final List<OpenedFile> files = new ArrayList<>();
  private final List<OpenedFile> unread = new ArrayList<>();
  private final List<OpenedFile> titled = new ArrayList<>();
  private SizeEstimate size = SizeEstimate.EMPTY;
  private final InputStats omitted = new InputStats();
  private long titleRows;
  private long blankRows;
  private int number;
  private int fileCount;

  /** A file that can be read again, and all the inputs that list it. */
  private record Unopened(Listing.Found file, List<Input> readers) {}

  public FileSourceOpener(ReadOptions options, FolderFilter filter, RunFolders folders) {
    opener = new FileOpener(options, filter, folders);
    this.options = options;
    input = options.input();
  }

  public Source open(InputFiles all, int number) throws IOException {
    this.number = number;
    checkDateFormat();
    List<Listing.Found> listed = all.files(number);
    List<Unopened> unopened = new ArrayList<>();
    for (Listing.Found file : listed) {
      unopened.add(new Unopened(all.readable(file), all.readersOf(file)));
    }
    int opened = 0;
    for (boolean settled = false; !settled && opened < unopened.size(); ) {
      List<OpenedFile> first = open(unopened.get(opened++));
      add(first);
      settled = first.stream().anyMatch(FileSourceOpener::holdsAnything);
    }
    ParallelMap.forEach(
        unopened.subList(opened, unopened.size()),
        ParallelMap.threadsFor(MAX_THREADS, options.maxRecordBytes()),
        this::open,
        this::add);
    // Even with no rows, the input needs its columns.
    List<OpenedFile> models =
        files.isEmpty()
            ? unread.stream().filter(FileSourceOpener::holdsAnything).limit(1).toList()
            : files;
    refuseNothing(listed, models);
    InputColumns columns = new InputColumns(options, models);
    List<FileSource.PlannedFile> planned =
        files.stream()
            .map(
                file ->
                    FileSource.PlannedFile.of(
                        file.name(), file.traits(), columns.of(file), file.table()))
            .toList();
    List<String> notes = notes(columns.usesFolders() ? List.of() : listed);
    List<String> hidden =
        Stream.concat(all.hidden(number).stream(), opener.hiddenMembers().stream()).toList();
    if (!hidden.isEmpty()) {
      notes.add(
          "not read, since names that start with . or _ are hidden: "
              + Phrases.list(hidden, MAX_FILE_NOTES)
              + (hidden.size() > MAX_FILE_NOTES
                  ? " and " + (hidden.size() - MAX_FILE_NOTES) + " more."
                  : "."));
    }
    if (!unread.isEmpty()) {
      notes.add(
          (input.filter().isEmpty() ? "--where" : "the filter")
              + " left "
              + count(unread)
              + " unread, such as "
              + unread.get(0).name()
              + ".");
    }
    return new FileSource(
        input,
        models.isEmpty() ? "empty" : models.get(0).format(),
        number,
        listed,
        planned,
        fileCount,
        columns.schema(),
        blankRows,
        titleRows,
        omitted,
        notes,
        size,
        models.stream().anyMatch(file -> file.traits().contains(Trait.NO_NULLS)),
        columns.ownWidth(),
        new Source.Skipped(unread.size(), 0));
  }

  private void checkDateFormat() {
    String pattern = input.dateFormat();
    try {
      if (pattern != null) {
        Dates.check(pattern);
      }
    } catch (IllegalArgumentException | DateTimeException malformed) {
      throw new InvalidJobException(
          "--date-format %s is no date pattern: %s. An example is dd/MM/yyyy."
              .formatted(pattern, malformed.getMessage()));
    }
  }

  /** Called by several threads at once. */
  private List<OpenedFile> open(Unopened unopened) throws IOException {
    try {
      return opener.open(unopened.file(), unopened.readers());
    } catch (BadDataException | InvalidJobException noTable) {
      if (opener.rejectedFolders(unopened.file().name()).isEmpty()) {
        throw noTable;
      }
      // It has no columns of its own, so its folder decides.
      return List.of(
          new OpenedFile(unopened.file().name(), "", Set.of(), new TableFile.Empty(0), Map.of()));
    }
  }

  /** A file's own column wins over its folder, so only its header shows whether a folder counts. */
  private boolean isFilteredOut(OpenedFile file) {
    return opener.rejectedFolders(file.fileName()).stream()
        .anyMatch(
            names ->
                names.stream()
                    .allMatch(
                        name ->
                            ColumnNames.candidates(file.table().schema().names(), name).isEmpty()));
  }

  private void add(List<OpenedFile> opened) {
    int before = files.size();
    for (OpenedFile file : opened) {
      TableFile table = file.table();
      if (isFilteredOut(file)) {
        unread.add(file);
        continue;
      }
      blankRows += table.blankRows();
      for (Omission.Lines lines : table.omitted()) {
        omitted.countOmitted(
            lines.why(),
            lines.count(),
            () ->
                Omission.quote(
                    new RowLocation(
                        number, files.size(), lines.line(), file.name() + ", line " + lines.line()),
                    lines.text()));
      }
      if (table.titleRows() > 0) {
        titleRows += table.titleRows();
        titled.add(file);
      }
      if (holdsAnything(file)) {
        size = size.plus(table.estimate());
        files.add(file);
      }
    }
    fileCount +=
        (int)
            files.subList(before, files.size()).stream()
                .map(OpenedFile::fileName)
                .distinct()
                .count();
  }

  private static String count(List<OpenedFile> some) {
    return Phrases.count(
        some.size(), some.stream().allMatch(OpenedFile::sharesFile) ? "sheet" : "file");
  }

  private static boolean holdsAnything(OpenedFile file) {
    return file.table().schema().width() > 0 || file.table().estimate().rows() > 0;
  }

  private void refuseNothing(List<Listing.Found> listed, List<OpenedFile> models) {
    if (models.isEmpty() && input.columns().isEmpty()) {
      throw new BadDataException(
          listed.get(0).name()
              + (input.skip() > 0 ? " has no rows after the skipped lines" : " has no rows")
              + (input.header() ? ", not even a header" : "")
              + ". To join it as an empty table, name its columns with --columns.");
    }
  }

  private List<String> notes(List<Listing.Found> listed) {
    List<String> notes = new ArrayList<>();
    if (titleRows > 0) {
      notes.add(
          Phrases.count(titleRows, "title row")
              + " above the header skipped, in "
              + (titled.size() == 1 ? titled.get(0).name() : count(titled))
              + ".");
    }
    List<String> ofFiles =
        files.stream()
            .flatMap(
                file -> file.table().notes().stream().map(note -> file.fileName() + ": " + note))
            .toList();
    notes.addAll(ofFiles.subList(0, Math.min(MAX_FILE_NOTES, ofFiles.size())));
    if (ofFiles.size() > MAX_FILE_NOTES) {
      notes.add("and " + Phrases.count(ofFiles.size() - MAX_FILE_NOTES, "more such note") + ".");
    }
    listed.stream()
        .filter(file -> !input.paths().contains(file.name()))
        .map(file -> VALUE_FOLDER.matcher(file.name()))
        .filter(Matcher::find)
        .findFirst()
        .ifPresent(
            folder ->
                notes.add(
                    "the values in folder names such as "
                        + folder.group(1)
                        + " are columns only with --partition-columns."));
    return notes;
  }
}
