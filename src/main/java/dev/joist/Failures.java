package dev.joist;

import dev.joist.job.InvalidJobException;
import dev.joist.job.JoistException;
import dev.joist.job.RunFailedException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Finds, under a runner's layers of wrapping, the one thing to tell the user. */
final class Failures {
  private static final int DEEPEST = 50;

  private Failures() {}

  static JoistException explain(Throwable failure) {
    List<Throwable> causes =
        Stream.iterate(failure, Objects::nonNull, Throwable::getCause).limit(DEEPEST).toList();
    for (Throwable cause : causes) {
      if (cause instanceof AccessDeniedException denied) {
        return new InvalidJobException("No permission to use " + denied.getFile() + ".");
      }
      // An engine may bring a worker's error back as text alone.
      if (cause.toString().contains("OutOfMemoryError")) {
        return RunFailedException.outOfMemory(failure);
      }
    }
    Throwable root =
        causes.stream()
            .filter(cause -> cause instanceof IOException)
            .findFirst()
            .orElse(causes.get(causes.size() - 1));
    String what = describe(root).lines().findFirst().orElse("").replaceAll("\\.$", "");
    if (what.contains("No space left") || what.contains("quota")) {
      return new RunFailedException(
          "The disk is full (" + what + "). Make room, or choose another -o or --temp-dir.",
          failure);
    }
    return new RunFailedException(
        "The run failed: " + what + ". It can be run again once that is mended.", failure);
  }

  /** The message of a file system's exception is often only a path. */
  private static String describe(Throwable cause) {
    boolean selfExplaining =
        cause instanceof IOException && !(cause instanceof FileSystemException);
    return selfExplaining && cause.getMessage() != null ? cause.getMessage() : cause.toString();
  }
}
