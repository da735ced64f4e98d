package dev.joist.commit;

import dev.joist.storage.Location;
import java.io.IOException;
import java.nio.channels.WritableByteChannel;
import java.util.Set;

/** One destination's new content, which cannot be seen there until it is published. */
interface StagedOutput {
  /** Begins the destination's one file. The caller closes the channel. */
  WritableByteChannel createFile() throws IOException;

  /** Takes a finished scratch file as that, without copying it where that is possible. */
  void adoptFile(Location file) throws IOException;

  /** Begins one part of a directory, by its path in that. The caller closes the channel. */
  WritableByteChannel createPart(String part) throws IOException;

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
