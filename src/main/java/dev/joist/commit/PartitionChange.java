package dev.joist.commit;

import dev.joist.job.InvalidJobException;
import dev.joist.job.OtherPartitions;
import dev.joist.storage.Location;
import dev.joist.storage.s3.DirectorySwap;
import dev.joist.table.partition.FolderNames;
import dev.joist.words.Phrases;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.commons.io.function.IOSupplier;

/** Compares the partitions of an old directory with those of the result that replaces it. */
final class PartitionChange {
  private static final int MAX_NAMED = 10;

  private final Destination destination;
  private final OldDirectory old;
  private final List<String> columns;
  private final List<String> folders;

  /** The old partitions that the result lacks. */
  private final List<String> others;

  /**
   * A change to a result with these partitions.
   *
   * @param columns what the result is partitioned by, if anything
   * @param folders the paths of its partitions
   */
  PartitionChange(
      Destination destination, OldDirectory old, List<String> columns, List<String> folders) {
    this.destination = destination;
    this.old = old;
    this.columns = columns;
    this.folders = folders;
    // Partitions are compared by value, not by path, since programs escape different characters.
    Set<Map<String, Optional<String>>> written =
        folders.stream().map(PartitionChange::values).collect(Collectors.toSet());
    others = old.partitions().stream().filter(path -> !written.contains(values(path))).toList();
  }

  private static Map<String, Optional<String>> values(String path) {
    return FolderNames.values(List.of(path.split("/")));
  }

  private boolean hasSameColumns(String path) {
    return List.copyOf(values(path).keySet()).equals(columns);
  }

  boolean hasOthers() {
    return !others.isEmpty();
  }

  /**
   * Refuses to delete old partitions unless the user asked for that, and to keep them if they are
   * partitioned by other columns than the result.
   */
  void check() {
    OtherPartitions asked = destination.otherPartitions();
    if (asked == OtherPartitions.DROP || others.isEmpty()) {
      return;
    }
    String lacking =
        "%s has %s that the result lacks%s."
            .formatted(
                destination.name(),
                Phrases.count(others.size(), "partition"),
                others.size() > MAX_NAMED
                    ? Phrases.suchAs(others, MAX_NAMED)
                    : ": " + String.join(", ", others));
    if (!others.stream().allMatch(this::hasSameColumns)) {
      throw new InvalidJobException(
          ("%s The result is %s, and one directory cannot hold both. Give --other-partitions drop"
                  + " to replace the whole directory, or choose another output.")
              .formatted(
                  lacking,
                  columns.isEmpty()
                      ? "not partitioned"
                      : "partitioned by " + String.join(", ", columns)));
    }
    if (asked == null) {
      throw new InvalidJobException(
          lacking
              + " Give --other-partitions keep to replace only the result's own partitions, or"
              + " --other-partitions drop to replace the whole directory.");
    }
  }

  /**
   * Returns the folders and files to replace when the other partitions are kept.
   *
   * @param emptyPart the content of the part that an empty result writes outside any partition
   */
  Set<String> replacedPaths(IOSupplier<byte[]> emptyPart) throws IOException {
    for (String name : old.ownFiles()) {
      if (OldDirectory.isPart(name)
          && !holds(destination.location().child(name), emptyPart.get())) {
        throw new InvalidJobException(
            ("%s holds %s, which is in no partition and cannot stay beside any. Give"
                    + " --other-partitions drop to replace the whole directory, or choose another"
                    + " output.")
                .formatted(destination.name(), name));
      }
    }
    Set<String> replaced = new TreeSet<>(old.partitions());
    replaced.removeAll(new HashSet<>(others));
    replaced.addAll(folders);
    replaced.addAll(old.ownFiles());
    replaced.add(DirectorySwap.SUCCESS);
    return replaced;
  }

  private static boolean holds(Location file, byte[] content) throws IOException {
    try (InputStream in = file.open(0)) {
      return Arrays.equals(in.readNBytes(content.length + 1), content);
    }
  }
}
