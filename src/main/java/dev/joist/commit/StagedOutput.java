package dev.joist.commit;

import dev.joist.storage.Location;
import java.io.IOException;
import java.nio.channels.WritableByteChannel;
import java.util.Set;
import org.apache.commons.io.function.IOConsumer;

/** One destination's new content, which cannot be seen there until it is published. */
interface StagedOutput {
  /** Writes the destination's one file. An object store may ask for the content again. */
  void writeFile(IOConsumer<WritableByteChannel> content) throws IOException;

  /** Takes a finished scratch file as that, without copying it where that is possible. */
  void adoptFile(Location file) throws IOException;

  /** Writes one part of a directory in the same way, by its path in that. */
  void writePart(String part, IOConsumer<WritableByteChannel> content) throws IOException;

  /** Takes a finished scratch file as one part, without copying it where that is possible. */
  void adoptPart(String part, Location file) throws IOException;

  /** Makes it take the place of only these folders and files of a directory, by their paths. */
  void replaceOnly(Set<String> paths);

  /** Does all that can be done before it is published. */
  void prepare() throws IOException;

  /**
   * Puts it in place.
   *
   * @param replacing whether there is an old version, which may be replaced
   * @throws FileAlreadyExistsException if something else has taken its place
   */
  void publish(boolean replacing) throws IOException;

  /** Removes it again, if it was published where there had been nothing. */
  void takeBack() throws IOException;
}
