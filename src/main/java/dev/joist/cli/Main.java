package dev.joist.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.driver.ExitCodes;
import dev.joist.runner.Preloader;
import dev.joist.storage.LocationResolver;
import dev.joist.storage.NativeLibraries;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;

/** The {@code joist} command. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) throws IOException {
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
    String training = System.getProperty(Training.FOLDER_PROPERTY);
    // Runners leave threads behind that would keep the JVM alive.
    System.exit(
        training == null ? cli.run(arguments) : Training.run(standardError(), Path.of(training)));
  }

  static PrintStream standardError() {
    return new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);
  }
}
