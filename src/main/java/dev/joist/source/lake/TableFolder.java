package dev.joist.source.lake;

import dev.joist.job.BadDataException;
import dev.joist.job.JoistException;
import dev.joist.storage.Listing;
import dev.joist.storage.Location;
import dev.joist.storage.LocationResolver;
import dev.joist.storage.Storage;
import dev.joist.table.ReadOptions;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOSupplier;

/**
 * Where a table lies now. Its log may name files by the place where it was written.
 *
 * @param name what to call the table in messages, as the user gave it
 * @param options those of its input
 */
public record TableFolder(
    String name, Location root, LocationResolver resolver, ReadOptions options) {
  /** Writers spell one place in several ways, such as file:/a, file:///a and /a. */
  private static String plain(String path) {
    return path.replaceFirst("^file:(//)?(?=/)|^\\./", "").replaceFirst("^s3[an]:", "s3:");
  }

  /**
   * Finds a file that the log names.
   *
   * @param storedRoot what the log calls the table's folder
   */
  public Location locate(String path, String storedRoot) {
    String prefix = plain(storedRoot).replaceAll("/+$", "") + "/";
    String given = plain(path);
    return given.startsWith(prefix)
        ? root.child(given.substring(prefix.length()).replaceFirst("^/+", ""))
        : resolver.locate(given);
  }

  /**
   * Returns whether a filter of the input may read a column, so that its bounds are worth keeping.
   */
  public boolean isFilteredBy(String column) {
    return options.hasFilters() && options.mentioned().stream().anyMatch(column::equalsIgnoreCase);
  }

  /** Returns what to call one of its files in messages. */
  public String nameOf(Location file) {
    List<String> below = file.below(root);
    return below == null ? file.toString() : name + "/" + String.join("/", below);
  }

  /** Returns a file that the snapshot needs, and refuses the snapshot if it is gone. */
  public Listing.Found require(Location file) throws IOException {
    Storage.Status status = file.storage().status(file.path());
    if (status.kind() != Storage.Kind.FILE) {
      throw new BadDataException(
          nameOf(file)
              + " is missing, but this version of its table needs it. It may have been cleaned up since, or left out of a copy. Read a later version, or copy the whole table.");
    }
    return new Listing.Found(nameOf(file), file, status);
  }

  /** Returns some bytes of a file that the snapshot needs. */
  public byte[] read(Location file, long offset, int length) throws IOException {
    if (offset < 0 || length < 0 || offset + length > require(file).status().sizeBytes()) {
      throw damaged(file);
    }
    try (InputStream in = file.open(offset)) {
      return IOUtils.readFully(in, length);
    }
  }

  public BadDataException damaged(Location file) {
    return new BadDataException(nameOf(file) + " is cut off or damaged. Fetch the table again.");
  }

  /**
   * Returns the failure for whatever a table's library threw on reading its log, which may wrap a
   * failure of the storage or of Joist's own.
   */
  public JoistException explain(RuntimeException thrown) throws IOException {
    Throwable first = thrown;
    for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
      if (cause instanceof JoistException known) {
        return known;
      }
      if (cause instanceof StorageFailure failure) {
        throw failure.getCause();
      }
      first = cause;
    }
    return new BadDataException(
        "The log of %s is damaged (%s). Fetch the table again."
            .formatted(name, first.toString().lines().findFirst().orElse("")));
  }

  /**
   * Runs a step for a library, so that {@link #explain} does not take a failure of the storage for
   * damage.
   */
  public static <T> T fetching(IOSupplier<T> step) {
    try {
      return step.get();
    } catch (IOException failure) {
      throw new StorageFailure(failure);
    }
  }

  private static final class StorageFailure extends UncheckedIOException {
    private static final long serialVersionUID = 1L;

    StorageFailure(IOException cause) {
      super(cause);
    }
  }
}
