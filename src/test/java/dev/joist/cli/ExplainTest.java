package dev.joist.cli;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.driver.Driver;
import dev.joist.job.Job;
import dev.joist.pipeline.Runners;
import dev.joist.resources.Workers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class ExplainTest {
  /** With these limits a file of a few kilobytes is not small, and one of 500 KB is large. */
  private static final Workers WORKERS =
      new Workers(Workers.Deployment.LOCAL, 2, 200_000, 400_000, 2_000);

  private static final Path GOLDEN = Path.of("src/test/resources/dev/joist/cli/plans.txt");

  private Shell shell;

  private static String table(int rows) {
    return IntStream.range(0, rows)
        .mapToObj(row -> "%05d,%03d\n".formatted(row, row % 500))
        .collect(Collectors.joining("", "k,t\n", ""));
  }

  @BeforeEach
  void writeInputs(@TempDir Path folder) throws IOException {
    shell =
        new Shell(folder)
            .write("small.csv", table(20))
            .write("medium.csv", table(3_000))
            .write("big.csv", table(20_000))
            .write("large.csv", table(50_000))
            .write(
                "chain.yaml",
                """
        inputs: {a: {path: large.csv}, b: {path: small.csv}, c: {path: small.csv}, d: {path: big.csv}}
        joins: [{with: b, on: k}, {with: c, on: k}, {with: d, on: k}]
        """);
  }

  private String plan(String line) {
    List<String> words =
        Stream.of(("explain " + line).split(" "))
            .map(
                word ->
                    word.matches(".*\\.(csv|yaml|html|parquet)")
                        ? shell.path(word).toString()
                        : word)
            .toList();
    CommandLine.ParseResult parsed =
        Commands.of(Commands.ALL, Commands.Use.PARSING)
            .parseArgs(Commands.explained(words).toArray(String[]::new))
            .subcommand();
    Job job = Request.of(parsed.commandSpec().name(), Flags.of(parsed)).job();
    return new Driver(job, Optional.empty(), UnaryOperator.identity(), any -> WORKERS)
        .explain(Runners.localOptions())
        .replace(shell.path("") + "/", "");
  }

  /** Each line of the file that starts with $ has the arguments of the plan under it. */
  @Test
  void plansAreAsTheGoldenFileHasThem() throws IOException {
    String expected = Files.readString(GOLDEN);
    String actual =
        expected
            .lines()
            .filter(line -> line.startsWith("$ "))
            .map(line -> line + "\n" + plan(line.substring(2)))
            .collect(Collectors.joining("\n"));
    Path copy =
        Files.writeString(Files.createDirectories(Path.of("target")).resolve("plans.txt"), actual);
    assertTrue(actual.contains("Bloom filter: applied"));
    assertEquals(expected, actual, "If the change is meant, copy " + copy + " to " + GOLDEN);
  }

  @Test
  void itReadsPastNoBadRowAndWritesNothing() throws IOException {
    shell.write("bad.csv", table(50_000) + "ragged\n");
    List<String> before = shell.files();
    Shell.Result result =
        shell.run("explain ~/bad.csv ~/small.csv --on k -o ~/out.csv --report ~/r.json");
    assertEquals(0, result.exit(), result.err());
    assertThat(result.out(), containsString("broadcast of right"));
    assertEquals(before, shell.files());
  }

  @Test
  void aWrongRequestIsRefusedAndLeavesTheLastRunsReport() throws IOException {
    String join = "~/small.csv ~/small.csv --report ~/r.json --on ";
    assertEquals(0, shell.run("join " + join + "k").exit());
    String report = shell.read("r.json");
    assertEquals(2, shell.run("explain " + join + "absent").exit());
    assertEquals(report, shell.read("r.json"));
  }

  @Test
  void itTakesAJobFileWithItsOptions() {
    assertThat(
        shell.run("explain --strategy shuffle ~/chain.yaml").out(),
        containsString("Strategy: shuffle, because the job asks for it"));
  }
}
