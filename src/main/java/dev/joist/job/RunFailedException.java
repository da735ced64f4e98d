package dev.joist.job;

import org.apache.beam.sdk.annotations.Internal;
import org.jspecify.annotations.Nullable;

/** The machine or the runner failed: a full disk, too little memory, a lost file system. */
public final class RunFailedException extends JoistException {
  private static final long serialVersionUID = 1L;

  public RunFailedException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  /** The failure that an {@link OutOfMemoryError}, in any thread, stands for. */
  @Internal
  public static RunFailedException outOfMemory(Throwable cause) {
    return new RunFailedException(
        "Out of memory. Give Java more, such as with JAVA_OPTS=-Xmx2g, or use --strategy shuffle, which needs the least.",
        cause);
  }
}
