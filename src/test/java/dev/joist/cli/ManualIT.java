package dev.joist.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.not;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the manual to the product. */
@Tag("slow")
class ManualIT {
  @TempDir Path checkout;

  private static List<Path> pages() throws IOException {
    try (Stream<Path> docs = Files.list(Path.of("docs"))) {
      return Stream.concat(
              Stream.of("README.md", "CONTRIBUTING.md", "CHANGELOG.md").map(Path::of), docs)
          .filter(page -> page.toString().endsWith(".md"))
          .sorted()
          .toList();
    }
  }

  static List<Path> pagesWithCommands() throws IOException {
    List<Path> pages = new ArrayList<>();
    for (Path page : pages()) {
      if (Files.readString(page).contains("```console")) {
        pages.add(page);
      }
    }
    return pages;
  }

  @ParameterizedTest
  @MethodSource("pagesWithCommands")
  void theCommandsOfAPagePrintWhatItShows(Path page) throws Exception {
    String shown = String.join("", groups("(?s)```console\n(.*?)```", page));
    String script =
        shown
            .lines()
            .filter(line -> line.startsWith("$ "))
            .map(
                line ->
                    "cat <<'END'\n" + line + "\nEND\n" + line.substring(2) + " || echo \"exit $?\"")
            .collect(Collectors.joining("\n"));

    assertTrue(script.contains("joist"));
    // The only error that a page shows is bad data.
    String expected = shown.replaceAll("(?m)^joist: .*\n", "$0exit 3\n");
    assertEquals(withoutTimes(expected), withoutTimes(run(script)));
  }

  @Test
  void everyLinkLeadsToAFileAndItsHeading() throws IOException {
    for (Path page : pages()) {
      for (String link : groups("]\\((?!https:)([^)]+)\\)", page)) {
        String[] parts = link.split("#", 2);
        Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
        assertTrue(
            Files.exists(target) && (parts.length == 1 || anchors(target).contains(parts[1])),
            page + " links to " + link);
      }
    }
  }

  private static List<String> anchors(Path page) throws IOException {
    return groups("(?m)^#+ (.*)", page).stream()
        .map(
            heading ->
                heading.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-'))
        .toList();
  }

  @Test
  void everyOptionIsInTheManual() throws IOException {
    StringBuilder manual = new StringBuilder();
    for (Path page : pages()) {
      manual.append(page.startsWith("docs") ? Files.readString(page) : "");
    }
    Shell.Result help = new Shell(checkout).run("join --help");
    List<String> options = groups("(?m)^ {2}(?:-\\w,| {3}) (--[a-z-]+)", help.out());

    assertThat(options, not(empty()));
    List<String> described = groups("(--[a-z][a-z-]*)", manual.toString());
    assertThat(options.stream().filter(option -> !described.contains(option)).toList(), empty());
  }

  /** Runs a script beside copies of the examples, with the built jar in place of the launcher. */
  private String run(String script) throws IOException, InterruptedException {
    for (String folder : List.of("data", "pipelines")) {
      PathUtils.copyDirectory(Path.of(folder), checkout.resolve(folder));
    }
    Path launcher = checkout.resolve("joist");
    Files.writeString(
        launcher,
        "#!/bin/sh\nexec \"$JAVA\" -Xmx256m -XX:TieredStopAtLevel=1 -jar \"$JAR\" \"$@\"");
    assertTrue(launcher.toFile().setExecutable(true));
    ProcessBuilder shell =
        new ProcessBuilder("sh", "-c", script)
            .directory(checkout.toFile())
            .redirectErrorStream(true);
    shell.environment().put("JAVA", System.getProperty("java.home") + "/bin/java");
    shell.environment().put("JAR", System.getProperty("joist.jar"));
    Process process = shell.start();
    String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertEquals(0, process.waitFor(), printed);
    return printed;
  }

  private static List<String> groups(String pattern, Path page) throws IOException {
    return groups(pattern, Files.readString(page));
  }

  private static List<String> groups(String pattern, String text) {
    return Pattern.compile(pattern).matcher(text).results().map(found -> found.group(1)).toList();
  }

  private static String withoutTimes(String text) {
    return text.replaceAll("(?m) in [0-9.]+ s$", " in some time");
  }
}
