package dev.joist.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.job.RunFailedException;
import dev.joist.storage.Locator;
import dev.joist.storage.Scratch;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;

/** The {@code joist} command. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    Cli cli = new Cli(standardError(), false);
    // A runner's thread that dies of an error could otherwise leave the run waiting for ever.
    Thread.setDefaultUncaughtExceptionHandler(
        (thread, failure) -> {
          if (failure instanceof OutOfMemoryError && !Scratch.isShuttingDown()) {
            cli.complain(RunFailedException.outOfMemory(failure));
            System.exit(ExitCodes.FAILED);
          }
        });
    unpackSnappyIntoScratch();
    // Runners leave threads behind that would keep the JVM alive.
    System.exit(cli.run(arguments));
  }

  /** Beam unpacks Snappy's native library, which every killed run would leave behind for good. */
  private static void unpackSnappyIntoScratch() {
    try {
      Scratch untilExit = new Scratch(Locator.local(System.getProperty("java.io.tmpdir")));
      System.getProperties().putIfAbsent("org.xerial.snappy.tempdir", untilExit.folder().path());
    } catch (IOException unusable) {
      // Whatever needs the temporary folder will say so.
    }
  }

  static PrintStream standardError() {
    return new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);
  }
}
