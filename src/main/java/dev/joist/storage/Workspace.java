package dev.joist.storage;

import dev.joist.job.InvalidJobException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.io.IOUtils;

/** The scratch folders of one run: at most one in any directory, made when first needed. */
public final class Workspace implements Closeable {
  private final Map<Location, Scratch> folders = new HashMap<>();
  private CompletableFuture<?> discarding = CompletableFuture.completedFuture(null);

  /** The run's folder in a directory, or in its nearest ancestor if it does not exist yet. */
  public Scratch in(Location directory) throws IOException {
    Location existing = directory;
    while (!existing.exists()) {
      existing = existing.parent();
    }
    if (existing.kind() != Store.Kind.DIRECTORY) {
      throw new InvalidJobException(existing + " is not a directory. Choose another path.");
    }
    Scratch folder = folders.get(existing);
    if (folder == null) {
      try {
        folder = new Scratch(existing);
      } catch (AccessDeniedException denied) {
        throw new InvalidJobException("No permission to write in " + existing + ".");
      }
      folders.put(existing, folder);
    }
    return folder;
  }

  /**
   * Removes part of a folder while the caller goes on, as freeing gigabytes takes seconds. What
   * this fails to remove goes with the folder.
   */
  public void discard(Location used) {
    discarding =
        discarding.thenRunAsync(
            () -> IOUtils.closeQuietly(used::delete),
            removal -> new Thread(removal, "joist-discard").start());
  }

  /** A folder that cannot be removed now is swept by a later run, so it fails no join. */
  @Override
  public void close() {
    discarding.exceptionally(leftForTheFolder -> null).join();
    folders.values().forEach(IOUtils::closeQuietly);
  }
}
