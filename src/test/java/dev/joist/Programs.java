package dev.joist;

import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Finds the programs that some tests need and a machine may lack. */
public final class Programs {
  private Programs() {}

  /** The first of these names that is on the PATH. With none, the calling test is skipped. */
  public static Path findOrSkip(Class<?> test, String... names) {
    return Stream.of(names)
        .flatMap(
            name ->
                Stream.of(System.getenv("PATH").split(File.pathSeparator))
                    .map(folder -> Path.of(folder, name)))
        .filter(Files::isExecutable)
        .findFirst()
        .orElseGet(() -> skip(test, names[0] + " is not on the PATH"));
  }

  /** Skips aloud: Maven would count the test as skipped, but not say why. */
  public static <T> T skip(Class<?> test, String reason) {
    System.err.println("SKIPPED " + test.getSimpleName() + ": " + reason + ".");
    return abort(reason);
  }
}
