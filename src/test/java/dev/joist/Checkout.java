package dev.joist;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.Stream;

/** Copies of this project's own files, for tests that must not touch the real ones. */
final class Checkout {
  /** All that the launcher needs. */
  static final List<String> SOURCES =
      List.of(
          "joist",
          "pom.xml",
          ".mvn",
          "src/main",
          "src/dist",
          "runner-profiles",
          "pipelines",
          "data");

  private Checkout() {}

  static Path copy(List<String> names, Path to) throws IOException {
    for (String name : names) {
      try (Stream<Path> all = Files.walk(Path.of(name))) {
        for (Path file : all.filter(Files::isRegularFile).toList()) {
          Files.createDirectories(to.resolve(file).getParent());
          Files.copy(file, to.resolve(file), StandardCopyOption.COPY_ATTRIBUTES);
        }
      }
    }
    return to;
  }

  /** What pipelines/orders.yaml prints. */
  static String expectedOrders() throws IOException {
    return Files.readString(Path.of("data/orders/expected.txt"));
  }
}
