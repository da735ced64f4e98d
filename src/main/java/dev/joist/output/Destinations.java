package dev.joist.output;

import dev.joist.commit.Destination;
import dev.joist.job.InvalidJobException;
import dev.joist.job.Output;
import dev.joist.source.files.InputFiles;
import dev.joist.storage.IfExists;
import dev.joist.storage.Location;
import dev.joist.storage.LocationResolver;
import dev.joist.storage.ScratchFolders;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Every place that a run writes, and the guards that keep those off its inputs and each other. */
final class Destinations {

  private final LocationResolver resolver;
  private final List<Destination> all = new ArrayList<>();
  private boolean hasOutput;

  Destinations(LocationResolver resolver) {
    this.resolver = resolver;
  }

  Destination addResult(Output output, IfExists ifExists) throws IOException {
    Destination.Role role =
        output.partitionBy().isEmpty()
            ? Destination.Role.RESULT
            : Destination.Role.PARTITIONED_RESULT;
    Destination added =
        Destination.of(output.path(), resolver, role, ifExists)
            .withOtherPartitions(output.otherPartitions());
    all.add(added);
    hasOutput = true;
    return added;
  }

  List<Destination> all() {
    return all;
  }

  Destination add(String name, Destination.Role role, IfExists ifExists) throws IOException {
    Destination added = Destination.of(name, resolver, role, ifExists);
    all.add(added);
    return added;
  }

  /**
   * Checks them all, and makes their staging folders, so that nothing fails only at the end.
   *
   * @param partPath the path of a part, if the result is a directory
   */
  void check(InputFiles inputFiles, ScratchFolders scratchFolders, String partPath)
      throws IOException {
    for (int i = 0; i < all.size(); i++) {
      for (Destination earlier : all.subList(0, i)) {
        checkApart(earlier, all.get(i));
      }
      all.get(i).checkReplaceable();
      checkUnread(all.get(i), inputFiles, partPath);
    }
    if (!hasOutput) {
      // A check prints its findings there.
      checkUnread(Destination.STANDARD_OUTPUT, inputFiles, partPath);
    }
    for (Destination destination : all) {
      if (destination.kind() != Storage.Kind.STREAM) {
        // This also brings back an output that a killed run had moved aside.
        destination.stagingFolder(scratchFolders);
        destination.checkVacant();
      }
    }
  }

  private static void checkApart(Destination one, Destination other) throws IOException {
    Location a = one.location();
    Location b = other.location();
    Location sameStorage = new Location(a.storage(), b.path());
    boolean nested =
        (a.below(sameStorage) != null || sameStorage.below(a) != null)
            && !a.path().equals("/dev/null")
            && b.isAlsoIn(a.storage());
    // What is written to a stream would be lost with the file that it leads to.
    boolean oneStream =
        (one.kind() == Storage.Kind.STREAM) != (other.kind() == Storage.Kind.STREAM);
    if (nested || (oneStream && a.isSameFile(b))) {
      throw new InvalidJobException(
          "%s and %s would both be written, and one is or holds the other. Give each its own path."
              .formatted(one.name(), other.name()));
    }
  }

  private static List<Location> existingFiles(Location location) throws IOException {
    return switch (location.kind()) {
      case FILE -> List.of(location);
      case DIRECTORY -> location.list().stream().map(location::child).toList();
      case NOTHING, STREAM -> List.of();
    };
  }

  private static void checkUnread(Destination destination, InputFiles inputFiles, String partPath)
      throws IOException {
    Location location = destination.location();
    // An object has no other name, such as a link.
    List<Location> existing = location.isInObjectStore() ? List.of() : existingFiles(location);
    if (!existing.isEmpty()) {
      checkNoReader(destination, inputFiles.readerOfAny(existing));
    }
    if (destination.kind() == Storage.Kind.STREAM) {
      return;
    }
    for (Storage storage : inputFiles.storages()) {
      if (location.isAlsoIn(storage)) {
        Location asRead = new Location(storage, location.path());
        checkNoReader(destination, inputFiles.readerOf(asRead));
        checkNoTable(destination, inputFiles.tableReaderOf(asRead));
        boolean oneFile = destination.kind() == Storage.Kind.FILE;
        Location newFile = oneFile ? asRead : asRead.child(partPath);
        checkNoFutureReader(destination, inputFiles.futureReaderOf(newFile));
      }
    }
  }

  private static void checkNoReader(Destination destination, @Nullable String reader) {
    if (reader != null) {
      throw new InvalidJobException(
          (destination.kind() == Storage.Kind.STREAM
                  ? "%s leads to a file of input %s, which is never written to. Write somewhere"
                      + " else."
                  : "%s is or holds a file of input %s, which is never replaced. Write somewhere"
                      + " else.")
              .formatted(
                  destination.equals(Destination.STANDARD_OUTPUT)
                      ? "Standard output"
                      : destination.name(),
                  reader));
    }
  }

  private static void checkNoTable(Destination destination, @Nullable String reader) {
    if (reader != null) {
      throw new InvalidJobException(
          "%s lies in or holds the table of input %s, which is never written to. Write somewhere else."
              .formatted(destination.name(), reader));
    }
  }

  private static void checkNoFutureReader(Destination destination, @Nullable String reader) {
    if (reader != null) {
      throw new InvalidJobException(
          "%s would become part of input %s on the next run. Write somewhere else."
              .formatted(destination.name(), reader));
    }
  }
}
