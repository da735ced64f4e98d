package dev.joist.driver;

import static java.util.Objects.requireNonNullElse;

import dev.joist.job.InvalidJobException;
import dev.joist.job.Job;
import dev.joist.job.JoistException;
import dev.joist.job.RunFailedException;
import dev.joist.job.Step;
import dev.joist.job.Strategy;
import dev.joist.report.FailureReport;
import dev.joist.storage.NativeLibraries;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.SocketTimeoutException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds, under a runner's layers of wrapping, the one thing to tell the user. */
public final class Failures {
  private static final int MAX_CAUSES = 50;

  /** A run's own file: the directory that the user knows, and whether it is scratch or output. */
  private static final Pattern OWN_FILE =
      Pattern.compile("(?s)(.*)/\\.joist-[0-9a-f-]{36}(?:(/blocks|/stream-)|(/)|$).*");

  private Failures() {}

  /** Returns the report of a failure that has no counts. */
  public static FailureReport report(Throwable failure, Instant started, @Nullable String command) {
    return new FailureReport(ExitCodes.of(failure), message(failure), started, command);
  }

  /** Returns what to tell the user of a failure that has been explained, if it can be. */
  public static String message(Throwable failure) {
    return failure instanceof JoistException
        ? String.valueOf(failure.getMessage())
        : failure.toString();
  }

  static boolean ranOutOfMemory(Throwable failure) {
    return causes(failure).stream().anyMatch(Failures::isOutOfMemory);
  }

  /**
   * Explains a failure. If memory ran out, it adds advice that depends on the job and its runner.
   */
  public static JoistException explain(Throwable failure, Job job, boolean onCluster) {
    JoistException explained = explain(failure);
    if (!ranOutOfMemory(failure) || causes(failure).contains(explained)) {
      return explained;
    }
    boolean unbounded =
        job.steps().stream()
            .map(Step::strategy)
            .anyMatch(asked -> asked == Strategy.BROADCAST || asked == Strategy.COGROUP);
    return new RunFailedException(
        (onCluster
                ? "Out of memory. Give the workers a larger heap, or state a smaller --task-memory."
                : explained.getMessage())
            + (unbounded ? " Or use --strategy auto, which fits its work to the heap." : ""),
        failure);
  }

  private static List<Throwable> causes(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
        .limit(MAX_CAUSES)
        .toList();
  }

  /** An engine may bring a worker's error back as text alone. */
  private static boolean isOutOfMemory(Throwable cause) {
    return cause.toString().contains("OutOfMemoryError");
  }

  public static boolean wasInterrupted(Throwable failure) {
    return causes(failure).stream().anyMatch(Failures::isInterrupt);
  }

  static JoistException explain(Throwable failure) {
    List<Throwable> causes = causes(failure);
    for (Throwable cause : causes) {
      if (cause instanceof JoistException known) {
        return known;
      }
      if (cause instanceof AccessDeniedException denied) {
        String reason = denied.getReason() == null ? "" : " (" + denied.getReason() + ")";
        return new InvalidJobException("No permission to use " + denied.getFile() + reason + ".");
      }
      if (isOutOfMemory(cause)) {
        return RunFailedException.outOfMemory(failure);
      }
      if (cause instanceof UnsatisfiedLinkError unloaded) {
        return NativeLibraries.explain(unloaded);
      }
    }
    if (wasInterrupted(failure)) {
      return new RunFailedException("The run was interrupted, and nothing was published.", failure);
    }
    Throwable root =
        causes.stream()
            .filter(cause -> cause instanceof IOException)
            .findFirst()
            .orElse(causes.get(causes.size() - 1));
    return new RunFailedException(
        root instanceof FileSystemException file ? describeFile(file) : describe(root), failure);
  }

  private static boolean isInterrupt(Throwable cause) {
    return cause instanceof InterruptedException
        || cause instanceof ClosedByInterruptException
        || (cause instanceof InterruptedIOException && !(cause instanceof SocketTimeoutException));
  }

  private static String describeFile(FileSystemException failure) {
    String reason =
        requireNonNullElse(
            failure.getReason(),
            failure instanceof NoSuchFileException
                ? "No such file"
                : failure.getClass().getSimpleName());
    Matcher own = OWN_FILE.matcher(String.valueOf(failure.getFile()));
    if (!own.matches() || !(isFull(reason) || reason.contains("too large"))) {
      return sentence(failure.getFile() + ": " + reason);
    }
    String directory = own.group(1).isEmpty() ? "/" : own.group(1);
    boolean scratch = own.group(2) != null;
    boolean output = own.group(3) != null;
    String what = scratch ? "scratch files" : output ? "the output" : "a folder for the run";
    String elsewhere =
        scratch
            ? "give a --temp-dir on another disk"
            : output ? "write the output to another disk" : "use a directory on another disk";
    return (isFull(reason)
            ? "The disk is full, with no room for %s in %s (%s). Make room, or %s."
            : "A file for %s in %s is over the size limit (%s). Raise ulimit -f, or %s.")
        .formatted(what, directory, reason, elsewhere);
  }

  private static String describe(Throwable cause) {
    boolean selfExplaining = cause instanceof IOException && cause.getMessage() != null;
    return sentence(selfExplaining ? String.valueOf(cause.getMessage()) : cause.toString());
  }

  private static String sentence(String message) {
    String what = message.lines().findFirst().orElse("").replaceAll("\\.$", "");
    return isFull(what)
        ? "The disk is full (" + what + "). Make room, or choose another -o or --temp-dir."
        : "The run failed: " + what + ". It can be run again once that is mended.";
  }

  private static boolean isFull(String reason) {
    return reason.contains("No space left") || reason.contains("quota");
  }
}
