package dev.joist.format;

import static java.util.stream.Collectors.joining;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.Processes;
import dev.joist.cli.Main;
import java.io.Writer;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Parquet of many columns, large values or many row groups. */
class WideParquetTest extends FormatExamples {
  private static final String SMALL = "-Xmx64m";

  @RegisterExtension final Processes processes = new Processes();

  private ProcessBuilder antiJoin(String heap, String left, String output) {
    ProcessBuilder command =
        Processes.java(
            shell.path(""),
            Main.class,
            "join %s r.csv --on k --how anti --runner local -o %s"
                .formatted(left, output)
                .split(" ", -1));
    command.command().replaceAll(word -> word.startsWith("-Xmx") ? heap : word);
    command.command().add(1, "-XX:ActiveProcessorCount=2");
    return command;
  }

  @Test
  void aWideTableKeepsItsNullsAndNestedValues() throws Exception {
    String columns =
        IntStream.range(0, 1_100).mapToObj(at -> "i + " + at + " AS c" + at).collect(joining(", "));
    parquet(
        "l.parquet",
        "SELECT -i AS k, "
            + columns
            + ", nullif(i % 3, 0) AS n, [{a: i, b: 'x'}, NULL] AS v FROM range(100) r(i)");
    String some = "SELECT k, c0, c1099, n, v FROM ";

    assertOutput("", join("l.parquet", "--how anti -o ~/out.parquet"));
    assertEquals(duck.rows(some + "'~/l.parquet'"), duck.rows(some + "'~/out.parquet'"));
  }

  @Test
  @Tag("slow")
  void fiveThousandColumnsAreWrittenInLargeGroupsAndReadBackInASmallHeap() throws Exception {
    try (Writer out = Files.newBufferedWriter(shell.path("l.csv"))) {
      out.write(
          IntStream.range(0, 5_000).mapToObj(at -> ",c" + at).collect(joining("", "k", "\n")));
      for (int row = 0; row < 2_000; row++) {
        out.write("-" + row);
        for (int column = 0; column < 5_000; column++) {
          out.write("," + (row * 31 + column) % 997);
        }
        out.write('\n');
      }
    }

    processes.succeed(antiJoin(SMALL, "l.csv", "out.parquet"));
    processes.succeed(antiJoin(SMALL, "out.parquet", "back.csv"));
    assertEquals(
        List.of("true"),
        duck.rows("SELECT num_row_groups <= 9 FROM parquet_file_metadata('~/out.parquet')"));
    assertEquals(-1, Files.mismatch(shell.path("l.csv"), shell.path("back.csv")));
  }

  @Test
  @Tag("slow")
  void aPageOfTheHeapsSizeIsRead() throws Exception {
    parquet("l.parquet", "SELECT -i AS k, repeat(md5(i::VARCHAR), 3000) AS v FROM range(600) r(i)");
    String digest = "SELECT count(*), sum(hash(k, v)) FROM ";

    processes.succeed(antiJoin(SMALL, "l.parquet", "out.parquet"));
    assertEquals(duck.rows(digest + "'~/l.parquet'"), duck.rows(digest + "'~/out.parquet'"));
  }

  @Test
  @Tag("slow")
  void aValueThatFillsTheHeapIsNamedWithAHeapThatHoldsIt() throws Exception {
    parquet("l.parquet", "SELECT 0 AS k, repeat('x', 30_000_000) AS v");

    String error = processes.run(antiJoin(SMALL, "l.parquet", "out.csv")).err();
    assertThat(
        error, containsString("l.parquet has 2 columns to read, and rows of about 28.6 MiB"));
    String heap =
        Pattern.compile("-Xmx\\d+m").matcher(error).results().findFirst().orElseThrow().group();
    processes.succeed(antiJoin(heap, "l.parquet", "out.csv"));
  }
}
