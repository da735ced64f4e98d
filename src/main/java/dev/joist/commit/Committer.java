package dev.joist.commit;

import dev.joist.storage.Location;
import java.io.IOException;
import java.nio.channels.WritableByteChannel;

/**
 * Makes outputs appear whole, and only once a run has succeeded. Nothing that is staged can be seen
 * at its destination. For one run, on the driver's thread.
 */
public interface Committer {
  /** Begins a destination that is one file. The caller closes the channel. */
  WritableByteChannel stageFile(Destination target) throws IOException;

  /** Takes a finished scratch file as a destination, without copying it where that is possible. */
  void adoptFile(Destination target, Location file) throws IOException;

  /**
   * Begins one part of a destination that is a directory, by its path in that. The caller closes
   * the channel.
   */
  WritableByteChannel stagePart(Destination target, String part) throws IOException;

  /** Takes a finished scratch file as one part, without copying it where that is possible. */
  void adoptPart(Destination target, String part, Location file) throws IOException;

  /**
   * Ends what has been staged so far, and fails if its destinations are no longer free. More may be
   * staged afterwards, for other destinations.
   */
  void prepare() throws IOException;

  /** Puts all that was prepared in place. What was staged first replaces its old version last. */
  void commit() throws IOException;

  /** After a failure of any of the above, takes back whatever can be. */
  void abort() throws IOException;
}
