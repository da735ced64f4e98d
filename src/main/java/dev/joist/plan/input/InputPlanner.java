package dev.joist.plan.input;

import static java.util.Objects.requireNonNull;

import dev.joist.job.BadDataException;
import dev.joist.job.Format;
import dev.joist.job.Input;
import dev.joist.job.InvalidJobException;
import dev.joist.kernel.key.Dates;
import dev.joist.plan.resources.RunFolders;
import dev.joist.storage.Listing;
import dev.joist.storage.ParallelMap;
import dev.joist.table.ReadOptions;
import dev.joist.table.SizeEstimate;
import dev.joist.table.TableFile;
import dev.joist.table.audit.InputStats;
import dev.joist.table.audit.Omission;
import dev.joist.table.audit.RowLocation;
import dev.joist.words.Phrases;
import java.io.IOException;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Opens each file of one input, and checks that they make one table. */
public final class InputPlanner {
  private static final Pattern VALUE_FOLDER = Pattern.compile("(?:^|/)([^/=]+=[^/]*)/");

  /** Opening mostly waits on storage, not on the processor. */
  private static final int MAX_THREADS = 16;

  private static final int MAX_FILE_NOTES = 5;

  private final ReadOptions options;
  private final Input input;
  private final FileOpener opener;
  private final List<OpenedFile> files = new ArrayList<>();
  private final List<String> titled = new ArrayList<>();
  private SizeEstimate size = SizeEstimate.EMPTY;
  private final InputStats omitted = new InputStats();
  private long titleRows;
  private long blankRows;
  private int number;

  /** A file that can be read again, and all the inputs that list it. */
  private record Unopened(Listing.Found file, List<Input> readers) {}

  public InputPlanner(ReadOptions options, RunFolders folders) {
    opener = new FileOpener(options, folders);
    this.options = options;
    input = options.input();
  }

  public InputPlan plan(InputFiles all, int number) throws IOException {
    this.number = number;
    checkDateFormat();
    List<Listing.Found> listed = all.files(number);
    List<Unopened> unopened = new ArrayList<>();
    Map<Boolean, List<Listing.Found>> filteredOut =
        listed.stream().collect(Collectors.partitioningBy(opener::isFilteredOut));
    List<Listing.Found> unread = requireNonNull(filteredOut.get(true));
    boolean readsNone = unread.size() == listed.size();
    // Even with no rows, the input needs its columns.
    for (Listing.Found file :
        readsNone ? listed.subList(0, 1) : requireNonNull(filteredOut.get(false))) {
      unopened.add(new Unopened(all.readable(file), all.readersOf(file)));
    }
    int opened = 0;
    while (files.isEmpty() && opened < unopened.size()) {
      add(open(unopened.get(opened++)));
    }
    ParallelMap.forEach(
        unopened.subList(opened, unopened.size()),
        ParallelMap.threadsFor(MAX_THREADS, options.maxRecordBytes()),
        this::open,
        this::add);
    refuseNothing(listed);
    InputColumns columns = new InputColumns(input, options.keys(), files);
    List<InputPlan.PlannedFile> planned =
        files.stream()
            .map(file -> new InputPlan.PlannedFile(file.name(), file.table(), columns.of(file)))
            .toList();
    List<String> notes = notes(columns.usesFolders() ? List.of() : listed);
    List<String> hidden = all.hidden(number);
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
          "--where left "
              + Phrases.count(unread.size(), "file")
              + " unread, such as "
              + unread.get(0).name()
              + ".");
    }
    return new InputPlan(
        input,
        listed,
        readsNone ? List.of() : planned,
        columns.schema(),
        blankRows,
        titleRows,
        omitted,
        notes,
        readsNone ? SizeEstimate.EMPTY : size,
        files.stream()
            .anyMatch(file -> file.format() == Format.CSV || file.format() == Format.XLSX));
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
    return opener.open(unopened.file(), unopened.readers());
  }

  private void add(List<OpenedFile> opened) {
    for (OpenedFile file : opened) {
      TableFile table = file.table();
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
        titled.add(file.name());
      }
      if (table.schema().width() > 0 || table.estimate().rows() > 0) {
        size = size.plus(table.estimate());
        files.add(file);
      }
    }
  }

  private void refuseNothing(List<Listing.Found> listed) {
    if (files.isEmpty() && input.columns().isEmpty()) {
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
              + (titled.size() == 1 ? titled.get(0) : Phrases.count(titled.size(), "file"))
              + ".");
    }
    List<String> ofFiles =
        files.stream()
            .flatMap(file -> file.table().notes().stream().map(note -> file.name() + ": " + note))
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
