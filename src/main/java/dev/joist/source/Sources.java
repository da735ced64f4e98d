package dev.joist.source;

import dev.joist.format.Formats;
import dev.joist.job.BadDataException;
import dev.joist.job.Input;
import dev.joist.job.InvalidJobException;
import dev.joist.job.Job;
import dev.joist.job.Step;
import dev.joist.kernel.parallel.ParallelMap;
import dev.joist.resources.RunFolders;
import dev.joist.resources.Workers;
import dev.joist.source.compute.ComputedSource;
import dev.joist.source.compute.FolderFilter;
import dev.joist.source.compute.InputFormulas;
import dev.joist.source.compute.Unpivot;
import dev.joist.source.compute.UnpivotedSource;
import dev.joist.source.database.Databases;
import dev.joist.source.files.DatabaseFileException;
import dev.joist.source.files.FileSourceOpener;
import dev.joist.source.files.InputFiles;
import dev.joist.source.spi.Contents;
import dev.joist.source.spi.Source;
import dev.joist.source.spi.SourceOpener;
import dev.joist.storage.Listing;
import dev.joist.storage.LocationResolver;
import dev.joist.storage.Storage;
import dev.joist.table.FileHead;
import dev.joist.table.ReadOptions;
import dev.joist.words.DatabaseUrls;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the inputs of one job, and opens each as the kind of source that it is. */
public final class Sources {
  private final Job job;
  private final LocationResolver resolver;
  private final RunFolders folders;
  private final Workers workers;
  private final InputFiles files;

  /** What opens each input that is not listed as files, by its name. */
  private final Map<String, SourceOpener> openers = new HashMap<>();

  /** Lists the inputs' files, and opens none. */
  public Sources(Job job, LocationResolver resolver, RunFolders folders, Workers workers)
      throws IOException {
    this.job = job;
    this.resolver = resolver;
    this.folders = folders;
    this.workers = workers;
    for (Input input : job.inputs()) {
      openerOf(input).ifPresent(opener -> openers.put(input.name(), opener));
    }
    files =
        new InputFiles(
            job.inputs(), input -> !openers.containsKey(input.name()), resolver, folders, workers);
  }

  /** Returns what opens an input, if its paths name something other than files. */
  private Optional<SourceOpener> openerOf(Input input) {
    if (input.paths().stream().anyMatch(DatabaseUrls::isUrl)) {
      return Optional.of(Databases.atUrl(folders));
    }
    return Optional.empty();
  }

  /** Returns the files that the job reads, which it must not write to. */
  public InputFiles files() {
    return files;
  }

  /**
   * Returns how many inputs may be opened side by side. Only stored files are: one program may fill
   * two pipes in turn, and the libraries of tables and databases set up state of the whole JVM.
   */
  public int inputsAtOnce() {
    return IntStream.range(0, job.inputs().size()).allMatch(files::isStoredFiles)
        ? ParallelMap.threadsFor(workers.parallelism(), job.maxRecordSize())
        : 1;
  }

  /**
   * Opens the input of this number.
   *
   * @param matched the names of the columns that its join matches on
   * @param summed the names that joins add up on its side, which it need not have
   * @param mentioned the names in the expressions of joins and of the result, which it need not
   *     have either
   */
  public Source open(int number, List<String> matched, List<String> summed, List<String> mentioned)
      throws IOException {
    return open(number, job.inputs().get(number), matched, summed, mentioned);
  }

  /**
   * Opens an input of which no column is known, and guesses its header if titles stand above that.
   */
  public Source openUnknown(int number) throws IOException {
    Input input = job.inputs().get(number);
    Optional<Source> plain = Optional.empty();
    try {
      plain = Optional.of(open(number, List.of(), List.of(), List.of()));
    } catch (InvalidJobException wrong) {
      if (!String.valueOf(wrong.getMessage()).contains("could be a header of one column")) {
        throw wrong;
      }
    }
    boolean isSettled = input.isSkipGiven() || !input.header() || input.headerRows() > 1;
    if (plain.isPresent()
        && (isSettled || !HeaderGuess.tookTitle(plain.get(), number, 2 * job.inputs().size()))) {
      return plain.get();
    }
    Optional<String> name =
        HeaderGuess.name(
            lines -> open(number, input.withSkip(lines), List.of(), List.of(), List.of()));
    return plain.isPresent()
            && (name.isEmpty() || plain.get().schema().names().contains(name.get()))
        ? plain.get()
        : open(number, name.stream().toList(), List.of(), List.of());
  }

  /** Opens such an input with the members of its JSON objects too, since a key may be one. */
  public Source openWithMembers(int number) throws IOException {
    Source source = openUnknown(number);
    List<String> members = JsonMembers.paths(source, number, 2 * job.inputs().size());
    return members.isEmpty() ? source : open(number, members, List.of(), List.of());
  }

  private Source open(
      int number, Input input, List<String> matched, List<String> summed, List<String> mentioned)
      throws IOException {
    InputFormulas formulas = new InputFormulas(job, number);
    Optional<Unpivot> unpivot = Optional.ofNullable(input.unpivot()).map(Unpivot::parse);
    Predicate<String> isStored = name -> unpivot.isEmpty() || !unpivot.get().makes(name);
    List<String> keys =
        matched.stream().filter(name -> !formulas.computes(name)).filter(isStored).toList();
    long fileBytes =
        files.files(number).stream().mapToLong(file -> file.status().sizeBytes()).sum();
    ReadOptions options =
        new ReadOptions(
            input,
            keys,
            summed,
            Stream.concat(formulas.names().stream(), mentioned.stream()).distinct().toList(),
            job.maxRecordSize(),
            workers.rowEstimate(fileBytes),
            workers.smallInputBytes(),
            job.splitSize());
    // A header under a title is found by its keys. What a key is made of stands in for one that is
    // not stored.
    List<String> clues =
        Stream.of(keys, formulas.sourcesOf(matched), unpivot.map(Unpivot::named).orElse(List.of()))
            .flatMap(List::stream)
            .filter(isStored)
            .distinct()
            .toList();
    SourceOpener opener =
        files
            .table(number)
            .map(table -> LoggedTables.opener(table, resolver, formulas))
            .orElse(openers.get(input.name()));
    Source stored =
        opener != null
            ? opener.open(options, number)
            : keys.containsAll(clues)
                ? openFiles(number, options, formulas)
                : openByClues(number, options, clues, formulas);
    return ComputedSource.of(
        unpivot.isEmpty() ? stored : new UnpivotedSource(stored, unpivot.get()), formulas);
  }

  private Source openByClues(
      int number, ReadOptions options, List<String> clues, InputFormulas formulas)
      throws IOException {
    try {
      return openFiles(number, options.withKeys(clues), formulas);
    } catch (InvalidJobException | BadDataException lacksAClue) {
      // Unlike a key, it need not be in every file. If it is in none, its expression says so.
      return openFiles(number, options, formulas);
    }
  }

  private Source openFiles(int number, ReadOptions options, InputFormulas formulas)
      throws IOException {
    try {
      return new FileSourceOpener(options, new FolderFilter(formulas), folders).open(files, number);
    } catch (DatabaseFileException database) {
      if (files.files(number).size() > 1) {
        throw database.refusal();
      }
      return Databases.inFile(database.file(), folders).open(options, number);
    }
  }

  /** Returns the sheets, members or tables that the input of this number can choose among. */
  public Contents contents(int number) throws IOException {
    Input input = job.inputs().get(number);
    SourceOpener opener = openers.get(input.name());
    try {
      return opener == null ? files.contents(number) : opener.contents(input, number);
    } catch (DatabaseFileException database) {
      return Databases.inFile(database.file(), folders).contents(input, number);
    }
  }

  /** Returns a file that is no input of the job, as one input for each of its sheets. */
  public List<Input> tablesOf(String name, String path) throws IOException {
    Input whole = Input.of(name, path);
    Listing.Found file = filesOf(whole).files(0).get(0);
    if (file.status().kind() != Storage.Kind.FILE) {
      return List.of(whole);
    }
    try (FileHead head = new FileHead(file)) {
      List<String> sheets = Formats.sheets(head);
      return sheets.size() < 2 ? List.of(whole) : sheets.stream().map(whole::withSheet).toList();
    }
  }

  /** Opens one of those. Its header is found by one of its columns. */
  public TextTable openText(Input input, String column) throws IOException {
    ReadOptions options =
        new ReadOptions(
            input,
            List.of(column),
            List.of(),
            List.of(),
            job.maxRecordSize(),
            ReadOptions.RowEstimate.SAMPLED,
            0,
            null);
    InputFormulas none = new InputFormulas(Job.from(input).join(Step.with(input)), 0);
    try {
      return new TextTable(
          new FileSourceOpener(options, new FolderFilter(none), folders).open(filesOf(input), 0));
    } catch (DatabaseFileException database) {
      throw database.refusal();
    }
  }

  private InputFiles filesOf(Input input) throws IOException {
    InputFiles own = new InputFiles(List.of(input), any -> true, resolver, folders, workers);
    if (own.table(0).isPresent()) {
      throw new InvalidJobException(
          input.paths().get(0)
              + " is a table with a log, which can only be an input. Give a file.");
    }
    return own;
  }
}
