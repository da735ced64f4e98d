package dev.joist.storage;

import dev.joist.job.InvalidJobException;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** The scratch folders of one run: at most one in any directory, made when first needed. */
public final class ScratchFolders implements Closeable {
  private final Map<Location, ScratchFolder> folders = new HashMap<>();
  private final ExecutorService remover =
      Executors.newSingleThreadExecutor(removal -> new Thread(removal, "joist-discard"));

  /** The run's folder in a directory, or in its nearest ancestor if it does not exist yet. */
  public ScratchFolder in(Location directory) throws IOException {
    Location existing = directory.isInObjectStore() ? directory : directory.nearestExisting();
    if (!existing.isInObjectStore() && existing.kind() != Storage.Kind.DIRECTORY) {
      throw new InvalidJobException(existing + " is not a directory. Choose another path.");
    }
    try {
      return madeIn(existing);
    } catch (AccessDeniedException denied) {
      String reason = denied.getReason() == null ? "" : " (" + denied.getReason() + ")";
      throw new InvalidJobException("No permission to write in " + existing + reason + ".");
    } catch (FileSystemException failure) {
      if (String.valueOf(failure.getReason()).contains("Read-only")) {
        throw new InvalidJobException(
            existing + " is on a read-only file system. Write somewhere else.");
      }
      throw failure;
    }
  }

  /**
   * Returns the run's scratch folder for an output directory, normally in its parent. In an object
   * store the user may have access only to the output's prefix, and the folder is then inside the
   * output.
   */
  public ScratchFolder forDirectory(Location output) throws IOException {
    if (!output.isInObjectStore()) {
      return in(output.parent());
    }
    try {
      return madeIn(folders.containsKey(output) ? output : output.parent());
    } catch (AccessDeniedException confined) {
      return in(output);
    }
  }

  private ScratchFolder madeIn(Location directory) throws IOException {
    ScratchFolder folder = folders.get(directory);
    if (folder == null) {
      folder = new ScratchFolder(directory);
      folders.put(directory, folder);
    }
    return folder;
  }

  /**
   * Deletes a scratch file or folder in the background, since freeing gigabytes takes seconds.
   * Whatever this fails to delete is removed with the scratch folder.
   */
  public void discard(Location used) {
    remover.execute(() -> Cleanup.attempt("remove " + used, used::delete));
  }

  /**
   * Removes the folders. A failure does not fail the join, because a later run removes what is
   * left.
   */
  @Override
  public void close() {
    remover.shutdown();
    Cleanup.attempt("wait for scratch files to be removed", this::awaitRemover);
    folders.values().forEach(scratch -> Cleanup.attempt("remove " + scratch.folder(), scratch));
  }

  private void awaitRemover() throws InterruptedIOException {
    try {
      remover.awaitTermination(Long.MAX_VALUE, TimeUnit.NANOSECONDS);
    } catch (InterruptedException interrupt) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
  }
}
