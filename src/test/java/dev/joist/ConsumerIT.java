package dev.joist;

import static dev.joist.Processes.command;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.everyItem;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.matchesPattern;
import static org.hamcrest.Matchers.not;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.cli.Shell;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.beam.sdk.util.ReleaseInfo;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** A Maven project of its own, which knows Joist only as the artifact that was installed. */
@Tag("install")
class ConsumerIT {
  private static final Pattern EXAMPLE =
      Pattern.compile("(?s)```java\n(.*?public class (\\w+).*?)```");
  private static final String UNWANTED =
      ".*(runners|picocli|slf4j-(?!api)|logback|log4j|hadoop|spark|flink|delta|iceberg|avro|orc-|poi|jdbc|postgres|mariadb).*";

  @RegisterExtension final Processes processes = new Processes();
  @TempDir private Path folder;

  private String run(String example) throws Exception {
    String classes = "target/classes:" + Files.readString(folder.resolve("all.path"));
    return processes
        .succeed(command(folder, Processes.JAVA, "-Xmx256m", "-cp", classes, example))
        .out();
  }

  @Test
  void theReadmesExamplesRunOnALibraryThatBringsNoRunnerLoggerOrParser() throws Exception {
    Shell project = new Shell(Checkout.copy(List.of("data/orders", ".mvn"), folder));
    try (InputStream pom = ConsumerIT.class.getResourceAsStream("consumer-pom.xml")) {
      project.write("pom.xml", pom.readAllBytes());
    }
    for (Matcher block = EXAMPLE.matcher(Files.readString(Path.of("README.md"))); block.find(); ) {
      project.write("src/main/java/" + block.group(2) + ".java", block.group(1));
    }
    processes.succeed(
        command(
            folder,
            "mvn",
            "-B",
            "-ntp",
            "-Dmaven.repo.local=" + System.getProperty("localRepository"),
            "-Djoist.version=" + System.getProperty("joist.version"),
            "-Dbeam.version=" + ReleaseInfo.getReleaseInfo().getVersion(),
            "compiler:compile",
            "dependency:build-classpath@library",
            "dependency:build-classpath@all"));

    List<String> jars =
        Stream.of(project.read("library.path").split(":"))
            .map(jar -> Path.of(jar).getFileName().toString())
            .toList();
    assertThat(jars, hasItem(containsString("beam-sdks-java-core")));
    assertThat(jars, everyItem(not(matchesPattern(UNWANTED))));

    run("JoinExample");
    assertThat(
        project.read("cities.txt").lines().toList(),
        containsInAnyOrder("1001 Leeds", "1004 unknown"));
    assertEquals("3 orders have no customer\n", run("FileJoinExample"));
    assertThat(project.read("joined.csv"), containsString("1003,C-1,12,5,\"Harbour Books, Ltd\""));
  }
}
