package dev.joist.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.job.InvalidJobException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Knows the tables that have a transaction log, and refuses to read one as a folder of files. Only
 * the log says which files are current, and the folder also holds deleted, replaced and uncommitted
 * rows.
 */
final class ManagedTables {
  /** The subfolder that marks the root of each kind of table, and what messages call that kind. */
  private static final List<Map.Entry<String, String>> LOGS =
      List.of(
          Map.entry(".hoodie", "a Hudi table"),
          Map.entry("_spark_metadata", "the sink of a Spark stream"));

  static final String ICEBERG_FOLDER = "metadata";
  private static final int HEAD_BYTES = 4096;
  private static final Pattern ICEBERG_VERSION =
      Pattern.compile("(v\\d+|\\d+-.+)(\\.gz)?\\.metadata\\.json(\\.gz)?");

  /** Hive pads its write ids to seven digits, unlike the dates in delta_20240101_20240131. */
  private static final Pattern HIVE_ACID =
      Pattern.compile("(base|(delete_)?delta_\\d{7})_\\d{7}(_\\d{4})?(_v\\d+)?");

  private static final String STARTED = "_started_";
  private static final String COMMITTED = "_committed_";

  private final Map<Location, List<String>> listed = new HashMap<>();
  private final Set<Location> checked = new HashSet<>();

  /** Caches the listing of a canonical directory, which saves a request for each marker. */
  void remember(Location directory, List<String> children) {
    listed.put(directory, children);
  }

  /**
   * Refuses a canonical directory that is such a table, or lies inside one.
   *
   * @param given the path or glob that led here
   */
  void refuse(String given, Location directory) throws IOException {
    for (Location at = directory; checked.add(at); at = at.parent()) {
      Optional<LoggedTable.Kind> readable = ofFolder(at);
      Optional<String> table =
          readable.isEmpty()
              ? describe(at)
              : Optional.of(
                  readable.get() == LoggedTable.Kind.DELTA_FOLDER
                      ? "a Delta table"
                      : "an Iceberg table");
      if (table.isPresent()) {
        throw new InvalidJobException(
            "%s is %s, whose files include rows that were deleted, replaced or never committed. So %s cannot be read as a folder. %s"
                .formatted(
                    at,
                    table.get(),
                    given,
                    readable.isEmpty()
                        ? "Export the table's current rows with its own tools, and join those."
                        : "Give the table's own folder as the whole input, with no glob, and choose its rows with a filter."));
      }
    }
  }

  /** Returns the kind of readable table whose folder a canonical directory is. */
  Optional<LoggedTable.Kind> ofFolder(Location directory) throws IOException {
    if (holds(directory, "_delta_log")) {
      return Optional.of(LoggedTable.Kind.DELTA_FOLDER);
    }
    return holds(directory, ICEBERG_FOLDER)
            && children(directory.child(ICEBERG_FOLDER)).stream()
                .anyMatch(ICEBERG_VERSION.asMatchPredicate())
        ? Optional.of(LoggedTable.Kind.ICEBERG_FOLDER)
        : Optional.empty();
  }

  /** Returns whether a file describes an Iceberg table. Other JSON may have such an ending too. */
  static boolean isIcebergMetadata(Location file) throws IOException {
    if (file.parent().name().equals(ICEBERG_FOLDER)
        && ICEBERG_VERSION.matcher(file.name()).matches()) {
      return true;
    }
    if (!file.name().endsWith(".metadata.json")) {
      return false;
    }
    try (InputStream in = file.open(0)) {
      return new String(in.readNBytes(HEAD_BYTES), UTF_8).contains("\"table-uuid\"");
    }
  }

  /** Returns what to call a directory that is a table whose log Joist cannot read. */
  private Optional<String> describe(Location directory) throws IOException {
    for (Map.Entry<String, String> log : LOGS) {
      if (holds(directory, log.getKey())) {
        return Optional.of(log.getValue());
      }
    }

    if (HIVE_ACID.matcher(directory.name()).matches()) {
      return Optional.of("part of a Hive ACID table");
    }
    List<String> children = listed.getOrDefault(directory, List.of());
    if (children.stream().anyMatch(HIVE_ACID.asMatchPredicate())) {
      return Optional.of("a Hive ACID table");
    }
    if (directory.name().indexOf('=') > 0 && !listed.containsKey(directory.parent())) {
      // The markers of a write may stand above its partitions, and only a listing shows them.
      remember(directory.parent(), children(directory.parent()));
    }
    Set<String> names = new HashSet<>(children);
    return children.stream()
        .filter(name -> name.startsWith(STARTED))
        .filter(name -> !names.contains(COMMITTED + name.substring(STARTED.length())))
        .findFirst()
        .map(name -> "a folder with an unfinished Databricks write (" + name + ")");
  }

  private boolean holds(Location directory, String name) throws IOException {
    List<String> children = listed.get(directory);
    try {
      return (children == null || children.contains(name))
          && directory.child(name).kind() == Storage.Kind.DIRECTORY;
    } catch (AccessDeniedException confined) {
      // A user may be allowed one folder, and nothing above it.
      return false;
    }
  }

  private static List<String> children(Location directory) throws IOException {
    try {
      return directory.list();
    } catch (AccessDeniedException confined) {
      return List.of();
    }
  }
}
