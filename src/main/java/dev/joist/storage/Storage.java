package dev.joist.storage;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.channels.WritableByteChannel;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The few file operations that a join needs, on absolute paths that are taken literally. Beam's own
 * file systems cannot serve here: their rename replaces its target, they know no permissions, and
 * their registry is one global that every other pipeline in the JVM resets.
 */
public interface Storage extends Serializable {
  /** What is at a path. */
  enum Kind {
    NOTHING,
    FILE,
    DIRECTORY,
    /** A pipe or a device. */
    STREAM
  }

  /**
   * What is at a path, following links.
   *
   * @param kind its kind
   * @param sizeBytes its bytes, if it is a file
   * @param version text that differs once the file has been replaced or written to
   * @param modifiedMillis when it was last written, since 1970, or 0 if that is not known
   */
  record Status(Kind kind, long sizeBytes, String version, long modifiedMillis)
      implements Serializable {
    static final Status NOTHING = new Status(Kind.NOTHING, 0, "");

    public Status(Kind kind, long sizeBytes, String version) {
      this(kind, sizeBytes, version, 0);
    }
  }

  /** Who may enter a new directory. */
  enum Access {
    OWNER_ONLY,
    /** Whoever the umask allows. */
    USUAL
  }

  /** An open file that is read at given positions. */
  interface Positioned extends Closeable {
    void readFully(long position, byte[] into, int offset, int length) throws IOException;
  }

  /**
   * Returns the scheme and authority to put before a path in messages. It is empty for local files.
   */
  String prefix();

  /**
   * Returns a canonical address of this file system, which is the same however its host and port
   * were spelled.
   */
  String address() throws IOException;

  Status status(String path) throws IOException;

  /** Returns an id that is unique to an existing file, and the same under all of its names. */
  String fileId(String path) throws IOException;

  /** Returns what an existing path is, such as "a mount point", if a rename must not replace it. */
  @Nullable String whyIrreplaceable(String path) throws IOException;

  /** Returns whether a writer is known to have this file open, so that its size is not final. */
  boolean isBeingWritten(String path) throws IOException;

  /**
   * Returns the path with its symbolic links resolved, including links whose target does not exist
   * yet.
   */
  String canonical(String path) throws IOException;

  List<String> list(String directory) throws IOException;

  /** Returns what a directory holds, by name. */
  default SortedMap<String, Status> entries(String directory) throws IOException {
    SortedMap<String, Status> entries = new TreeMap<>();
    for (String name : list(directory)) {
      entries.put(name, status(new Location(this, directory).child(name).path()));
    }
    return entries;
  }

  InputStream open(String path, long offset) throws IOException;

  Positioned openPositioned(String path) throws IOException;

  /** Writes a whole file to a channel. */
  void copy(String path, WritableByteChannel to) throws IOException;

  /** Creates a file that only its owner can read. Its directory must exist. */
  WritableByteChannel create(String path) throws IOException;

  /** Creates a directory in one that exists. */
  void createDirectory(String path, Access access) throws IOException;

  /**
   * Renames, so that the target appears in one step.
   *
   * @throws FileAlreadyExistsException if the target exists and is not to be replaced
   */
  void rename(String from, String to, IfExists ifExists) throws IOException;

  /** Deletes whatever is at a path, and all below it. */
  void delete(String path) throws IOException;
}
