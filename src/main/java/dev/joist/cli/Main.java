package dev.joist.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.job.RunFailedException;
import dev.joist.storage.Scratch;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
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
    // Runners leave threads behind that would keep the JVM alive.
    System.exit(cli.run(arguments));
  }

  static PrintStream standardError() {
    return new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);
  }
}
