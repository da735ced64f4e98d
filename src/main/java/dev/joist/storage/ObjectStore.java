package dev.joist.storage;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.WritableByteChannel;
import java.util.Map;
import java.util.Set;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A storage such as S3, whose directories are only key prefixes. A file appears whole when it is
 * closed, and there is no atomic rename. Each operation is a request, whose latency equals the time
 * to transfer megabytes.
 */
public interface ObjectStore extends Storage {
  /**
   * A scratch folder from which outputs are published. Closing it discards whatever was not
   * published.
   */
  interface Scratch extends Closeable {
    String path();

    /**
     * Writes a file anywhere in the store.
     *
     * @param content writes the bytes; it may be called again when the file is published
     */
    PendingFile writeFile(String path, IOConsumer<WritableByteChannel> content) throws IOException;

    /**
     * Publishes files of this folder as the parts of a directory, and writes its {@code _SUCCESS}
     * marker. If this fails, closing the folder restores the directory.
     *
     * @param parts the path of each file, by its path in the directory
     * @param replaced the folders and files to replace, or null to replace the whole directory
     * @throws FileAlreadyExistsException if the directory exists and is not to be replaced
     */
    void publishDirectory(
        String directory,
        Map<String, String> parts,
        @Nullable Set<String> replaced,
        IfExists ifExists)
        throws IOException;
  }

  /** A file that nobody sees yet. */
  interface PendingFile {
    /**
     * Makes it appear, whole.
     *
     * @throws FileAlreadyExistsException if its name is taken and not to be replaced
     */
    void publish(IfExists ifExists) throws IOException;
  }

  /** Makes a scratch folder in a directory, and undoes what killed runs left there. */
  Scratch newScratch(String directory) throws IOException;

  /**
   * Returns a view of this store that reads one version of a file, and fails if the file has
   * changed.
   */
  Storage pinnedTo(Status version);

  /** Writes the bytes of a file between two offsets to a channel, within the store if it can. */
  void copy(String path, long from, long to, WritableByteChannel out) throws IOException;

  /** Deletes one object, but not the objects that have its key as a prefix. */
  void deleteFile(String path) throws IOException;
}
