package dev.joist.storage;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/** A storage with true directories, permissions and locks, in which a rename is one step. */
public interface FileStore extends Storage {
  /**
   * Gives paths the mode and ACL of a model of their kind, and its group and owner where the user
   * may. If there is no model, they are files, and get the mode of any new file.
   */
  void share(List<String> paths, String model) throws IOException;

  /** Returns once a closed file, or the names in a directory, would outlast a power cut. */
  void force(String path) throws IOException;

  /** Creates a file that counts as claimed until this is closed or the process dies. */
  Closeable claim(String path) throws IOException;

  /** Whether a file was claimed once and no longer is. */
  boolean isAbandoned(String path) throws IOException;
}
