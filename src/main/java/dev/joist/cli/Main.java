package dev.joist.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.driver.ExitCodes;
import dev.joist.runner.Preloader;
import dev.joist.storage.LocationResolver;
import dev.joist.storage.NativeLibraries;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;

/** The {@code joist} command. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    Preloader.loadModel();
    Cli cli = new Cli(standardError(), Launcher.JOIST);
    Thread.setDefaultUncaughtExceptionHandler(
        (thread, failure) -> {
          if (cli.threadFailed(thread, failure)) {
            System.exit(ExitCodes.FAILED);
          }
        });
    // Joist warns only of what it failed to clean up, which is worth a line even without --verbose.
    System.getProperties().putIfAbsent("org.slf4j.simpleLogger.log.dev.joist", "warn");
    LocationResolver.allowHadoopSecurity();
    NativeLibraries.unpackIntoScratch();
    // Runners leave threads behind that would keep the JVM alive.
    System.exit(cli.run(arguments));
  }

  static PrintStream standardError() {
    return new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);
  }
}
