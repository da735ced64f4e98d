package dev.joist.source.files;

import static java.util.Objects.requireNonNull;

import dev.joist.format.Formats;
import dev.joist.job.Input;
import dev.joist.job.InvalidJobException;
import dev.joist.resources.RunFolders;
import dev.joist.resources.Workers;
import dev.joist.source.spi.Contents;
import dev.joist.storage.Listing;
import dev.joist.storage.Location;
import dev.joist.storage.LocationResolver;
import dev.joist.storage.LoggedTable;
import dev.joist.storage.Storage;
import dev.joist.storage.codec.DamagedArchiveException;
import dev.joist.table.FileHead;
import dev.joist.table.file.MalformedFileException;
import dev.joist.table.file.ZipMembers;
import dev.joist.words.Phrases;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Lists the files of every input. Standard input and pipes are copied, as they read only once. */
public final class InputFiles {
  private static final String STANDARD_INPUT = "standard input";

  private final LocationResolver resolver;
  private final RunFolders folders;
  private final boolean remote;
  private final Map<String, Listing.Found> copies = new HashMap<>();
  private final List<Listing> listings = new ArrayList<>();
  private final List<List<Listing.Found>> found = new ArrayList<>();
  private final Map<Location, List<Integer>> readers = new HashMap<>();
  private final Set<Storage> storages = new HashSet<>();
  private final List<Input> inputs;
  private final Map<Integer, LoggedTable> tables = new TreeMap<>();

  /** Lists no files for an input that {@code isListed} rejects. */
  public InputFiles(
      List<Input> inputs,
      Predicate<Input> isListed,
      LocationResolver resolver,
      RunFolders folders,
      Workers workers)
      throws IOException {
    this.inputs = inputs;
    this.resolver = resolver;
    this.folders = folders;
    remote = workers.isRemote();
    for (Input input : inputs) {
      if (isListed.test(input)) {
        list(input);
      } else {
        listings.add(new Listing(List.of(), List.of()));
        found.add(List.of());
      }
    }
  }

  private void list(Input input) throws IOException {
    Listing listing = new Listing(input.files(), input.exclude());
    List<Listing.Found> files = new ArrayList<>();
    Optional<LoggedTable> table = findTable(input, listing);
    if (table.isPresent()) {
      tables.put(listings.size(), table.get());
      storages.add(table.get().at().storage());
      listings.add(listing);
      found.add(files);
      return;
    }
    for (String path : input.paths()) {
      int before = listing.files().size();
      if (path.equals("-")) {
        Storage.Status stream = new Storage.Status(Storage.Kind.STREAM, 0, "");
        files.add(new Listing.Found(STANDARD_INPUT, LocationResolver.local("/dev/stdin"), stream));
      } else {
        Location location = resolver.locate(path);
        storages.add(location.storage());
        listing.add(path, location);
        files.addAll(listing.files().subList(before, listing.files().size()));
      }
    }
    if (files.isEmpty()) {
      String patterns = input.files().isEmpty() ? "" : " named " + Phrases.list(input.files(), 5);
      throw new InvalidJobException(
          "Input %s has no file%s in %s. In a directory, names that start with . or _ are left out."
              .formatted(input.name(), patterns, Phrases.list(input.paths(), 5)));
    }
    for (Listing.Found file : files) {
      readers.computeIfAbsent(identity(file), key -> new ArrayList<>()).add(listings.size());
    }
    listings.add(listing);
    found.add(files);
  }

  /** A table is the whole of its input. Among other paths or under a glob, listing refuses it. */
  private Optional<LoggedTable> findTable(Input input, Listing listing) throws IOException {
    if (input.paths().size() != 1
        || input.paths().contains("-")
        || !input.files().isEmpty()
        || !input.exclude().isEmpty()) {
      return Optional.empty();
    }
    return listing.findTable(input.paths().get(0), resolver.locate(input.paths().get(0)));
  }

  /**
   * Returns the table that an input names. Its log says which files it has, so none is listed here.
   */
  public Optional<LoggedTable> table(int input) {
    return Optional.ofNullable(tables.get(input));
  }

  /** Returns the name of an input whose table holds a canonical location or lies in it, or null. */
  public @Nullable String tableReaderOf(Location written) throws IOException {
    for (Map.Entry<Integer, LoggedTable> table : tables.entrySet()) {
      if (table.getValue().overlaps(written)) {
        return inputs.get(table.getKey()).name();
      }
    }
    return null;
  }

  private static Location identity(Listing.Found file) throws IOException {
    return file.status().kind() == Storage.Kind.FILE
        ? file.location().canonical()
        : file.location();
  }

  /** Returns whether an input is files that can be read again, and no pipe, table or database. */
  public boolean isStoredFiles(int input) {
    List<Listing.Found> files = found.get(input);
    return !files.isEmpty()
        && files.stream().allMatch(file -> file.status().kind() == Storage.Kind.FILE);
  }

  public List<Listing.Found> files(int input) {
    return found.get(input);
  }

  /**
   * Returns the sheets or the members of an input that is one file.
   *
   * @throws DatabaseFileException if that is a database
   */
  public Contents contents(int input) throws IOException {
    if (found.get(input).size() != 1) {
      return Contents.NONE;
    }
    Listing.Found file = readable(found.get(input).get(0));
    try (FileHead head = new FileHead(file)) {
      DatabaseFileException.throwIfOne(head, file);
      List<String> members = Formats.isZip(head) ? ZipMembers.names(head) : List.of();
      return members.isEmpty()
          ? new Contents("sheet", Formats.sheets(head))
          : new Contents("member", members);
    } catch (MalformedFileException | DamagedArchiveException reportedWhenOpened) {
      return Contents.NONE;
    }
  }

  /** Returns what the directories and globs of an input left out, although it may hold rows. */
  List<String> hidden(int input) {
    return listings.get(input).hidden();
  }

  /** The file itself, or a copy of it if it is a stream. */
  Listing.Found readable(Listing.Found file) throws IOException {
    if (file.status().kind() == Storage.Kind.FILE) {
      return file;
    }
    if (remote) {
      throw new InvalidJobException(
          "The workers of a cluster cannot read "
              + file.name()
              + ". Save it to storage that they share, and give that path.");
    }
    Listing.Found copy = copies.get(file.location().path());
    if (copy == null) {
      Location location = folders.scratch().child("stream-" + copies.size());
      try (OutputStream out = location.create();
          InputStream pipe =
              file.name().equals(STANDARD_INPUT)
                  ? null
                  : new FileInputStream(file.location().path())) {
        IOUtils.copy(pipe == null ? System.in : pipe, out, 128 << 10);
      }
      copy = new Listing.Found(file.name(), location, location.storage().status(location.path()));
      copies.put(file.location().path(), copy);
    }
    return copy;
  }

  /** Returns the inputs that list a file, in order. */
  List<Input> readersOf(Listing.Found file) throws IOException {
    return requireNonNull(readers.get(identity(file))).stream().map(inputs::get).toList();
  }

  /** Returns the file systems that inputs were named in. */
  public Set<Storage> storages() {
    return storages;
  }

  /** Returns the name of an input that has a file at or below a canonical location, or null. */
  public @Nullable String readerOf(Location written) {
    return readers.entrySet().stream()
        .filter(file -> file.getKey().below(written) != null)
        .map(file -> inputs.get(file.getValue().get(0)).name())
        .findFirst()
        .orElse(null);
  }

  /** Returns the name of an input that reads one of these files under any name, or null. */
  public @Nullable String readerOfAny(List<Location> files) throws IOException {
    Map<String, Location> byVersion = new HashMap<>();
    for (Location file : files) {
      byVersion.put(file.storage().status(file.path()).version(), file);
    }
    for (int input = 0; input < inputs.size(); input++) {
      for (Listing.Found file : found.get(input)) {
        Location at = file.location();
        // Standard input counts as a stream, but the shell may have opened a file for it.
        Storage.Status status =
            file.status().kind() == Storage.Kind.FILE
                ? file.status()
                : at.storage().status(at.path());
        Location candidate = byVersion.get(status.version());
        if (candidate != null && candidate.isSameFile(at)) {
          return inputs.get(input).name();
        }
      }
    }
    return null;
  }

  /** The name of an input that would read a new file here, or null. */
  public @Nullable String futureReaderOf(Location file) {
    return IntStream.range(0, inputs.size())
        .filter(input -> listings.get(input).wouldRead(file))
        .mapToObj(input -> inputs.get(input).name())
        .findFirst()
        .orElse(null);
  }
}
