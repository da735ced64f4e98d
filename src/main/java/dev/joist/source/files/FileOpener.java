package dev.joist.source.files;

import dev.joist.format.Formats;
import dev.joist.job.BadDataException;
import dev.joist.job.Format;
import dev.joist.job.Input;
import dev.joist.job.InvalidJobException;
import dev.joist.job.RunFailedException;
import dev.joist.resources.RunFolders;
import dev.joist.source.compute.FolderFilter;
import dev.joist.storage.Listing;
import dev.joist.storage.codec.DamagedArchiveException;
import dev.joist.table.ColumnNames;
import dev.joist.table.FileHead;
import dev.joist.table.ReadOptions;
import dev.joist.table.TableFile;
import dev.joist.table.TableOpener;
import dev.joist.table.Trait;
import dev.joist.table.file.MalformedFileException;
import dev.joist.table.file.ZipMembers;
import dev.joist.table.partition.FolderNames;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Opens the files of one input, each by its own format. Several threads may call it at once. */
final class FileOpener {
  private final ReadOptions options;
  private final Input input;
  private final FolderFilter filter;
  private final RunFolders runFolders;
  private final Map<Choice, TableOpener> openers = new ConcurrentHashMap<>();

  private final Set<String> hiddenMembers = new ConcurrentSkipListSet<>();

  /** Whether a key that a folder names is known to be no column of the files themselves. */
  private volatile boolean keysInFolders;

  /** A format, and the keys by which it is to find a header. */
  private record Choice(Format format, List<String> keys) {
    // A record's own methods take milliseconds to link, on every start.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Choice choice && choice.format == format && choice.keys.equals(keys);
    }

    @Override
    public int hashCode() {
      return keys.hashCode();
    }
  }

  FileOpener(ReadOptions options, FolderFilter filter, RunFolders runFolders) {
    this.filter = filter;
    this.options = options;
    this.runFolders = runFolders;
    input = options.input();
    keysInFolders = !input.header();
  }

  /**
   * Returns the file, or each chosen sheet of a workbook or member of a ZIP archive.
   *
   * @param readers all the inputs that list it
   */
  List<OpenedFile> open(Listing.Found file, List<Input> readers) throws IOException {
    if (file.location().storage().isBeingWritten(file.location().path())) {
      throw new RunFailedException(
          file.name()
              + " is still open for writing, so its last row may be cut short. Run the join when its writer has finished.",
          null);
    }
    return open(file, readers, false);
  }

  private List<OpenedFile> open(Listing.Found file, List<Input> readers, boolean isMember)
      throws IOException {
    try (FileHead head = new FileHead(file)) {
      if (!isMember) {
        DatabaseFileException.throwIfOne(head, file);
      }
      Optional<List<Listing.Found>> members =
          !Formats.isZip(head)
              ? Optional.empty()
              : ZipMembers.unpack(
                  head, input.member(), runFolders::scratch, isMember, hiddenMembers::add);
      if (members.isEmpty()) {
        return openTables(head, readers);
      }
      List<OpenedFile> opened = new ArrayList<>();
      for (Listing.Found member : members.get()) {
        opened.addAll(open(member, readers, true));
      }
      return opened;
    } catch (MalformedFileException malformed) {
      throw new BadDataException(file.name() + ": " + malformed.getMessage());
    } catch (DamagedArchiveException damaged) {
      throw new BadDataException(damaged.describe(file.name()));
    }
  }

  private List<OpenedFile> openTables(FileHead head, List<Input> readers) throws IOException {
    Format format = Formats.ofInput(head, input);
    Set<Trait> traits = Formats.of(format).traits(input);
    Map<String, Optional<String>> folders = FolderNames.values(foldersBelowPath(head.name()));
    List<String> added =
        Stream.of(
                input.fileColumn(), traits.contains(Trait.CELL_RANGES) ? input.sheetColumn() : null)
            .filter(Objects::nonNull)
            .toList();
    return openByKeys(head, readers, format, without(options.keys(), added), folders.keySet())
        .stream()
        .map(
            table ->
                new OpenedFile(
                    head.name(),
                    table.dialect().orElse(Formats.describe(format)),
                    traits,
                    table,
                    folders))
        .toList();
  }

  private List<TableFile> openByKeys(
      FileHead head, List<Input> readers, Format format, List<String> keys, Set<String> folders)
      throws IOException {
    List<String> ownKeys =
        Objects.equals(input.partitionColumns(), false)
            ? keys
            : without(keys, List.copyOf(folders));
    // A file may hold the column that its folder names, and then its header is found by that too.
    if (ownKeys.size() < keys.size() && !keysInFolders) {
      try {
        return opener(format, keys).openAll(head, readers);
      } catch (InvalidJobException | BadDataException noSuchHeader) {
        keysInFolders = true;
      }
    }
    return opener(format, ownKeys).openAll(head, readers);
  }

  /** Returns the members of the archives so far that may hold rows, but have hidden names. */
  Set<String> hiddenMembers() {
    return hiddenMembers;
  }

  /** Returns the columns that each filter reads which the values of a file's folders make false. */
  List<List<String>> rejectedFolders(String file) {
    return filter.isEmpty() || Objects.equals(input.partitionColumns(), false)
        ? List.of()
        : filter.rejecting(FolderNames.values(foldersBelowPath(file)));
  }

  private static List<String> without(List<String> keys, List<String> names) {
    return names.isEmpty()
        ? keys
        : keys.stream().filter(key -> ColumnNames.candidates(names, key).isEmpty()).toList();
  }

  private TableOpener opener(Format format, List<String> keys) {
    return openers.computeIfAbsent(
        new Choice(format, keys), choice -> Formats.of(format).newOpener(options.withKeys(keys)));
  }

  /**
   * Returns the folders of a file's name that lie below the path that the user gave. The name
   * begins like that path, up to the path's first wildcard.
   */
  private List<String> foldersBelowPath(String name) {
    if (name.indexOf('=') < 0) {
      return List.of();
    }
    String[] own = name.split("/+", -1);
    int given = 0;
    for (String path : input.paths()) {
      String[] names = path.replaceAll("/+$", "").split("/+", -1);
      int differing = Arrays.mismatch(own, names);
      int shared = differing < 0 ? own.length : differing;
      if (shared == names.length || names[shared].matches("(?s).*[*?\\[{].*")) {
        given = shared;
        break;
      }
    }
    return List.of(own).subList(Math.min(given, own.length - 1), own.length - 1);
  }
}
