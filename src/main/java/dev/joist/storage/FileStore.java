package dev.joist.storage;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/** A storage with true directories, permissions and locks, in which a rename is one step. */
public interface FileStore extends Storage {
  /**
   * Copies the mode and ACL of {@code model} to each path, and its group and owner where the user
   * is allowed to. The paths must be of the model's kind. If the model does not exist, they must be
   * files, and get the default mode of a new file.
   */
  void share(List<String> paths, String model) throws IOException;

  /** Flushes a closed file, or a directory's entries, to durable storage, as {@code fsync} does. */
  void force(String path) throws IOException;

  /** Creates a lock file, which is held until the result is closed or the process dies. */
  Closeable claim(String path) throws IOException;

  /** Returns whether the process that {@linkplain #claim claimed} this file no longer holds it. */
  boolean isAbandoned(String path) throws IOException;
}
