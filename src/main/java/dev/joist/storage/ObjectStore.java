package dev.joist.storage;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.WritableByteChannel;
import java.util.Map;
import java.util.Set;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A storage whose directories are only the beginnings of its files' names. A file appears whole
 * when it is closed, nothing is renamed in one step, and each operation is a request that takes as
 * long as megabytes do.
 */
public interface ObjectStore extends Storage {
  /** A scratch folder, from which outputs are published. Closing it ends whatever was not. */
  interface Scratch extends Closeable {
    String path();

    /**
     * Writes a file anywhere in the store.
     *
     * @param content may be asked again when the file is published
     */
    PendingFile writeFile(String path, IOConsumer<WritableByteChannel> content) throws IOException;

    /**
     * Makes files of this folder the parts of a directory, and marks that as complete. If this
     * fails, closing the folder puts the directory back as it was.
     *
     * @param parts the path of each file, by its path in the directory
     * @param replaced the paths of the only folders and files that give way, or null if all do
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

  /** Returns this store for reading one version of one file, and failing if there is another. */
  Storage pinnedTo(Status version);

  /** Writes the bytes of a file between two offsets to a channel, within the store if it can. */
  void copy(String path, long from, long to, WritableByteChannel out) throws IOException;

  /** Deletes one file, and nothing whose name begins with its own. */
  void deleteFile(String path) throws IOException;
}
