package dev.joist.pipeline.task;

import dev.joist.physical.ScanTask;
import dev.joist.storage.Location;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;

/**
 * Markers that tasks leave when they meet data that ends the run, so that others can skip their
 * work. Tasks that read earlier rows go on, since the error to report is the first by file and
 * line.
 */
public final class FaultMarkers {
  private final Location folder;

  FaultMarkers(Location staging) {
    folder = staging.child("faults");
  }

  /** Returns the folder, which the driver creates. */
  public Location folder() {
    return folder;
  }

  public void mark(ScanTask task) throws IOException {
    folder.child(name(task) + UUID.randomUUID()).create().close();
  }

  public boolean any() throws IOException {
    return !markers().isEmpty();
  }

  public boolean anyBefore(ScanTask task) throws IOException {
    List<String> markers = markers();
    return !markers.isEmpty() && (markers.get(0).compareTo(name(task)) < 0);
  }

  /** Names sort as the tasks' rows do, and an earlier result's come after those of every input. */
  private static String name(ScanTask task) {
    long input = task.work() instanceof ScanTask.OfInput own ? own.input() : Integer.MAX_VALUE;
    return HexFormat.of().toHexDigits(input << 32 | task.number());
  }

  private List<String> markers() throws IOException {
    try {
      return folder.list();
    } catch (NoSuchFileException | FileNotFoundException unseen) {
      throw new IOException(
          "A worker cannot see "
              + folder.parent()
              + ". On a cluster, inputs, output and --temp-dir must be on shared storage");
    } catch (AccessDeniedException denied) {
      throw new IOException(
          "A worker may not use %s (%s). Workers must run as the user who submits the job"
              .formatted(folder.parent(), users(denied)));
    }
  }

  /** HDFS names both users itself. */
  private String users(AccessDeniedException denied) throws IOException {
    return denied.getReason() != null
        ? denied.getReason()
        : "it runs as %s, and the folder belongs to %s"
            .formatted(
                System.getProperty("user.name"), Files.getOwner(Path.of(folder.parent().path())));
  }
}
