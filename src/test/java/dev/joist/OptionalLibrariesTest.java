package dev.joist;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.cli.Shell;
import dev.joist.format.AvroFiles;
import dev.joist.format.OrcFiles;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.orc.CompressionKind;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** A program that has none of the libraries of the rarer inputs. */
@Tag("slow")
class OptionalLibrariesTest {
  private static final String OPTIONAL =
      ".*/(delta-|iceberg-|Roaring|avro-|orc-|poi-|postgresql-|mariadb-|sqlite-)[^/]*";

  @RegisterExtension final Processes processes = new Processes();
  @TempDir private Path folder;

  private Shell.Result join(String left) throws Exception {
    String classes =
        Stream.of(System.getProperty("java.class.path").split(":"))
            .filter(jar -> !jar.matches(OPTIONAL))
            .collect(Collectors.joining(":"));
    return processes.run(
        Processes.command(
            folder,
            Processes.JAVA,
            "-Xmx256m",
            "-XX:TieredStopAtLevel=1",
            "-cp",
            classes,
            "dev.joist.cli.Main",
            "join",
            left,
            "r.csv",
            "--on=k",
            "--runner=local"));
  }

  @Test
  void itJoinsTextAndIsToldWhatAnyOtherInputNeeds() throws Exception {
    new Shell(folder)
        .write("r.csv", "k\n1\n")
        .write("delta/_delta_log/0.json", "{}")
        .write("iceberg/metadata/v1.metadata.json", "{}")
        .write("l.avro", AvroFiles.numbered(1, "deflate"))
        .write("l.orc", OrcFiles.numbered(1, CompressionKind.ZLIB))
        .write("l.db", "SQLite format 3\0");
    assertEquals("k\n1\n", join("r.csv").out());

    Map<String, String> needed =
        Map.of(
            "delta",
            "delta-kernel-api",
            "iceberg",
            "iceberg-core",
            "l.avro",
            "org.apache.avro:avro",
            "l.orc",
            "orc-core",
            "l.db",
            "sqlite-jdbc",
            "postgresql://127.0.0.1:1/db",
            "org.postgresql:postgresql");
    for (Map.Entry<String, String> input : needed.entrySet()) {
      Shell.Result result = join(input.getKey());
      assertEquals(2, result.exit(), result.err());
      assertThat(result.err(), containsString(input.getValue()));
    }
  }
}
