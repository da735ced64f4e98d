package dev.joist.source.database;

import dev.joist.job.InvalidJobException;
import dev.joist.job.RunFailedException;
import dev.joist.resources.RunFolders;
import dev.joist.storage.Listing;
import dev.joist.storage.Location;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Makes an SQLite file readable by SQLite's own library, which needs it on a local disk. */
final class SqliteFile {
  /** The endings of the files beside a database that hold some of its state. */
  private static final List<String> SIDE_FILES = List.of("-wal", "-journal");

  /** The place in the header of the byte that is 2 if the database has a write-ahead log. */
  private static final int READ_VERSION = 19;

  private SqliteFile() {}

  /** Returns the JDBC URL of the file, or of a copy of it for the input of this number. */
  static String url(Listing.Found file, RunFolders folders, int number) throws IOException {
    Location given = file.location().canonical();
    Location readable =
        canBeOpened(given)
            ? given
            : copy(file.name(), given, folders.scratch().child("stream-sqlite-" + number));
    return "jdbc:sqlite:" + Path.of(readable.path()).toUri();
  }

  /** Even a reader of a write-ahead log needs the index beside it, or the right to make one. */
  private static boolean canBeOpened(Location file) throws IOException {
    if (!file.isLocal()) {
      return false;
    }
    try (InputStream header = file.open(READ_VERSION)) {
      return header.read() != 2
          || Files.isWritable(Path.of(file.parent().path()))
          || beside(file, "-shm").exists();
    }
  }

  private static Location copy(String name, Location file, Location copy) throws IOException {
    if (!copy.isLocal()) {
      throw new InvalidJobException(
          name
              + " is an SQLite database, which is read from a local disk. Copy it to one, or give a local --temp-dir.");
    }
    Map<String, Storage.Status> before = statuses(file);
    for (Map.Entry<String, Storage.Status> each : before.entrySet()) {
      if (each.getValue().kind() == Storage.Kind.FILE) {
        try (WritableByteChannel out = copy.storage().create(beside(copy, each.getKey()).path())) {
          file.storage().copy(beside(file, each.getKey()).path(), out);
        }
      }
    }
    if (!statuses(file).equals(before)) {
      throw new RunFailedException(
          name + " changed while it was being copied. Run the join when its writer has finished.",
          null);
    }
    return copy;
  }

  /** Returns the status of the database and of each side file, by their endings. */
  private static Map<String, Storage.Status> statuses(Location file) throws IOException {
    Map<String, Storage.Status> statuses = new HashMap<>();
    statuses.put("", file.storage().status(file.path()));
    for (String ending : SIDE_FILES) {
      statuses.put(ending, file.storage().status(beside(file, ending).path()));
    }
    return statuses;
  }

  private static Location beside(Location file, String ending) {
    return new Location(file.storage(), file.path() + ending);
  }
}
