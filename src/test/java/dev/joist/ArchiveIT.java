package dev.joist;

import static dev.joist.Processes.command;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.cli.Shell;
import dev.joist.cli.Shell.Result;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("install")
class ArchiveIT {
  @RegisterExtension final Processes processes = new Processes();
  @TempDir private Path folder;
  private Path home;

  @BeforeEach
  void decompress() throws Exception {
    home = Files.createDirectory(folder.resolve("opt joist"));
    processes.succeed(
        command(home, "tar", "xzf", System.getProperty("joist.archive"), "--strip-components=1"));
  }

  @Test
  void itJoinsWithNoMavenAndWritesNothingToItsOwnFolder() throws Exception {
    Path link = Files.createSymbolicLink(folder.resolve("joist"), home.resolve("bin/joist"));
    ProcessBuilder run = command(folder, link, "run", home.resolve("pipelines/orders.yaml"));
    processes.without(run, "mvn");
    run.environment().put("XDG_CACHE_HOME", folder.resolve("cache").toString());
    // Modes do not stop root, so the files are compared too.
    List<String> before = new Shell(home).files();
    processes.succeed(command(home, "chmod", "-R", "a-w", "."));
    Result result = processes.run(run);
    processes.succeed(command(home, "chmod", "-R", "u+w", "."));

    assertEquals(new Result(0, Checkout.expectedOrders(), result.err()), result);
    assertEquals(before, new Shell(home).files());
  }

  @Test
  void aProfilerCanWatchARunThatUsesTheClassArchive() throws Exception {
    ProcessBuilder run =
        command(folder, home.resolve("bin/joist"), "run", home.resolve("pipelines/orders.yaml"));
    run.command().addAll(List.of("-o", "orders.csv"));
    run.environment().put("XDG_CACHE_HOME", folder.resolve("cache").toString());
    run.environment().put("JAVA_OPTS", "-Xmx512m -Xshare:on -XX:StartFlightRecording");
    processes.succeed(run);
    assertEquals(Checkout.expectedOrders(), new Shell(folder).read("orders.csv"));
  }

  /**
   * A JVM whose flags differ from those that made the archive would just be slow, and not say so.
   */
  @ParameterizedTest
  @MethodSource("javaHomes")
  void joistsOwnClassesComeFromTheClassArchive(Path java) throws Exception {
    // Java 17 archives no class from a path that has a space.
    home = Files.move(home, folder.resolve("joist"));
    ProcessBuilder run =
        command(folder, home.resolve("bin/joist"), "run", home.resolve("pipelines/orders.yaml"));
    run.environment().put("XDG_CACHE_HOME", folder.resolve("cache").toString());
    run.environment().put("JAVA_HOME", java.toString());
    run.environment().put("JAVA_OPTS", "-Xmx512m -Xlog:class+load:file=classes");
    assertEquals(Checkout.expectedOrders(), processes.succeed(run).out());
    assertThat(
        new Shell(folder).read("classes"),
        containsString("dev.joist.pipeline.join.BroadcastJoin source: shared objects file"));
  }

  /** This JVM, and any of Java 25 where Linux keeps them, whose archive is of another kind. */
  static Set<Path> javaHomes() throws IOException {
    Set<Path> homes = new TreeSet<>(Set.of(Path.of(System.getProperty("java.home")).toRealPath()));
    Path installed = Path.of("/usr/lib/jvm");
    if (Files.isDirectory(installed)) {
      try (DirectoryStream<Path> all = Files.newDirectoryStream(installed, "*-25-*")) {
        for (Path java : all) {
          homes.add(java.toRealPath());
        }
      }
    }
    return homes;
  }

  @Test
  void itHasAManPageALicenceAndCompletionThatWorks() throws Exception {
    Shell files = new Shell(home);
    assertThat(files.read("share/man/man1/joist.1"), containsString(".TH \"JOIST\""));
    assertThat(files.read("share/man/man1/joist-join.1"), containsString("left\\-delimiter"));
    assertThat(files.read("LICENSE"), containsString("Apache License"));
    String complete =
        """
        source share/bash-completion/completions/joist
        COMP_LINE='joist join --how an' COMP_WORDS=(joist join --how an) COMP_CWORD=3
        _complete_joist
        echo "${COMPREPLY[@]}"
        """;
    assertEquals("anti\n", processes.succeed(command(home, "bash", "-c", complete)).out());
  }
}
