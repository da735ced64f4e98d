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

  /** Uses a finished scratch file as the destination's one file, without copying it if possible. */
  void adoptFile(Location file) throws IOException;

  /**
   * Writes one part of a directory, given its relative path. An object store may ask for the
   * content again.
   */
  void writePart(String part, IOConsumer<WritableByteChannel> content) throws IOException;

  /** Takes a finished scratch file as one part, without copying it where that is possible. */
  void adoptPart(String part, Location file) throws IOException;

  /** Limits publishing to replace only these folders and files of the old directory. */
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
