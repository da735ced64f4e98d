package dev.joist.plan;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.joist.job.InvalidJobException;
import dev.joist.storage.Destination;
import dev.joist.storage.Location;
import dev.joist.storage.Locator;
import dev.joist.storage.Store;
import dev.joist.storage.Workspace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Every place that a run writes, and the guards that keep those off its inputs and each other. */
final class Destinations {
  private final Locator locator;
  private final List<Destination> all = new ArrayList<>();

  Destinations(Locator locator) {
    this.locator = locator;
  }

  Destination add(String name, boolean mayBeDirectory, boolean replace) throws IOException {
    Destination added = Destination.of(name, locator, mayBeDirectory, replace);
    all.add(added);
    return added;
  }

  /** Checks them all, and makes their staging folders, so that nothing fails only at the end. */
  void check(Sources sources, Workspace workspace) throws IOException {
    for (int i = 0; i < all.size(); i++) {
      for (Destination earlier : all.subList(0, i)) {
        checkApart(earlier, all.get(i));
      }
      checkUnread(all.get(i), sources);
    }
    for (Destination destination : all) {
      if (destination.kind() != Store.Kind.STREAM) {
        // This also brings back an output that a killed run had moved aside.
        workspace.in(requireNonNull(destination.location()).parent());
        destination.checkVacant();
      }
    }
  }

  private static void checkApart(Destination one, Destination other) {
    Location a = requireNonNullElse(one.location(), Locator.local("/dev/stdout"));
    Location b = requireNonNullElse(other.location(), Locator.local("/dev/stdout"));
    if ((a.below(b) != null || b.below(a) != null) && !a.path().equals("/dev/null")) {
      throw new InvalidJobException(
          "%s and %s would both be written, and one is or holds the other. Give each its own path."
              .formatted(one.name(), other.name()));
    }
  }

  private static void checkUnread(Destination destination, Sources sources) {
    Location location = destination.location();
    if (location == null || destination.kind() == Store.Kind.STREAM) {
      return;
    }
    String reader = sources.readerOf(location);
    if (reader != null) {
      throw new InvalidJobException(
          "%s is or holds a file of input %s, which is never replaced. Write somewhere else."
              .formatted(destination.name(), reader));
    }
    List<Location> files =
        destination.kind() == Store.Kind.FILE
            ? List.of(location)
            : Stream.of("csv", "tsv", "txt")
                .map(end -> location.child("part-00000." + end))
                .toList();
    for (Location file : files) {
      reader = sources.futureReaderOf(file);
      if (reader != null) {
        throw new InvalidJobException(
            "%s would become part of input %s on the next run. Write somewhere else."
                .formatted(destination.name(), reader));
      }
    }
  }
}
