package dev.joist.format;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.greaterThan;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.Processes;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Memory and open files do not grow with an input's size or an output's folders. */
@Tag("slow")
class SmallHeapIT extends FormatExamples {
  @RegisterExtension final Processes processes = new Processes();

  private void joinWithinLimits(String options) throws Exception {
    processes.succeed(
        Processes.command(
            shell.path(""),
            "sh",
            "-c",
            "ulimit -n 200; exec \"$0\" -Xmx96m -jar \"$1\" join l.parquet r.csv --on k " + options,
            Processes.JAVA,
            System.getProperty("joist.jar")));
  }

  @Test
  void tenThousandFoldersAreWritten() throws Exception {
    parquet(
        "l.parquet",
        "SELECT i AS k, i % 10000 AS p, md5(i::VARCHAR) AS a FROM range(1000000) r(i)");

    joinWithinLimits("--partition-by p --output-format parquet -o out");

    assertEquals(10_003, shell.files().size());
    assertEquals(
        List.of("100|9999|999999"),
        duck.rows("SELECT count(*), min(k), max(k) FROM '~/out/p=9999/*.parquet'"));
  }

  @Test
  void parquetOfSeveralTimesTheHeapIsJoined() throws Exception {
    parquet(
        "l.parquet",
        "SELECT i AS k, sha256(i::VARCHAR) AS a, sha256((-i)::VARCHAR) AS b FROM range(2500000) r(i)");

    joinWithinLimits("--strategy shuffle -o out.parquet");

    assertThat(Files.size(shell.path("l.parquet")), greaterThan(3L * 96 << 20));
    assertEquals(
        duck.rows("SELECT count(*), sum(hash(k, a, b)) FROM '~/l.parquet'"),
        duck.rows("SELECT count(*), sum(hash(k, a, b)) FROM '~/out.parquet'"));
  }

  @Test
  void aTableThatLeavesNoRoomForPagesIsGivenUp() throws Exception {
    parquet(
        "l.parquet",
        "SELECT i AS k, sha256(i::VARCHAR) AS a, sha256((-i)::VARCHAR) AS b FROM range(500000) r(i)");
    duck.run(
        "COPY (SELECT i AS k, 'customer ' || i AS name FROM range(1000000) r(i)) TO '~/r.csv'");

    processes.succeed(
        Processes.command(
            shell.path(""),
            Processes.JAVA,
            "-Xmx128m",
            "-XX:ActiveProcessorCount=2",
            "-jar",
            System.getProperty("joist.jar"),
            "join",
            "l.parquet",
            "r.csv",
            "--on",
            "k",
            "--runner",
            "local",
            "-o",
            "out.parquet"));

    assertEquals(
        List.of("500000"),
        duck.rows("SELECT count(*) FROM '~/out.parquet' WHERE name = 'customer ' || k"));
  }
}
