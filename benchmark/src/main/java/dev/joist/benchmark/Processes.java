package dev.joist.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Runs other programs. */
final class Processes {
  private Processes() {}

  /** Returns the first line that a command prints. */
  static String firstLine(String... command) throws IOException, InterruptedException {
    Process process = new ProcessBuilder(command).redirectError(Redirect.INHERIT).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.waitFor() != 0) {
      throw new IOException(String.join(" ", command) + " failed.");
    }
    return output.lines().findFirst().orElse("");
  }

  /** Returns whether the command succeeded in time. If it overran, it is killed. */
  static boolean succeeds(ProcessBuilder command, Duration limit)
      throws IOException, InterruptedException {
    Process process = command.start();
    process.getOutputStream().close();
    if (!process.waitFor(limit.toMillis(), TimeUnit.MILLISECONDS)) {
      killChildren();
      process.waitFor();
      return false;
    }
    return process.exitValue() == 0;
  }

  /** Kills whatever this program has started. */
  static void killChildren() {
    List<ProcessHandle> children = ProcessHandle.current().descendants().toList();
    children.forEach(ProcessHandle::destroyForcibly);
  }
}
