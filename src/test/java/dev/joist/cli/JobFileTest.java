package dev.joist.cli;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.stringContainsInOrder;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.cli.Shell.Result;
import dev.joist.job.Job;
import dev.joist.job.Step;
import dev.joist.job.Strategy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JobFileTest {
  private static final String JOB =
      """
      from: in
      inputs:
        l: {files: "l*"}
        r: {files: "r*"}
      joins:
        - {with: r, on: k}
      """;
  private static final String JOINED = "k,a,b\n1,x,p\n2,y,\n";

  private Shell shell;

  @BeforeEach
  void writeJob(@TempDir Path folder) throws IOException {
    shell =
        new Shell(folder)
            .write("job.yaml", JOB)
            .write("in/l.csv", "k,a\n1,x\n2,y\n")
            .write("in/r.csv", "k,b\n1,p\n");
  }

  private Result run(String job, String options) throws IOException {
    return shell.write("job.yaml", job).run("run ~/job.yaml " + options);
  }

  private Request parse(String job, String options) throws IOException {
    shell.write("job.yaml", job);
    String[] words = ("run " + shell.path("job.yaml") + " " + options).split(" ");
    Flags flags =
        Flags.of(Commands.of(Commands.ALL, Commands.Use.PARSING).parseArgs(words).subcommand());
    return Request.of(Commands.RUN, flags);
  }

  private static String rows(Result result) {
    assertEquals(0, result.exit(), result.err());
    return result.out();
  }

  private static void assertRefused(Result result, String... reason) {
    assertThat(result.err(), stringContainsInOrder(reason));
    assertEquals(2, result.exit());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "from:        | form:                     | 1 | unknown key \"form\". The nearest here is"
            + " from.",
        "files: \"r*\"| files: r*, delimeter: tab | 4 | \"delimeter\". The nearest here is"
            + " delimiter.",
        "on: k        | on: k, normalise: trim    | 6 | \"normalise\". The nearest here is"
            + " normalize.",
        "with: r      | with: rr                  | 6 | no input \"rr\". The nearest is r.",
        "with: r      | with: l                   | 6 | input l is in the job already",
        "on: k        | how: left                 | 6 | the key \"on\" is missing",
        "on: k        | on: k, on: a              | 6 | \"on\" is given twice",
        "on: k        | on: k, how: outer         | 6 | \"outer\" is none of left, inner",
        "on: k        | on: k, how: [left]        | 6 | one value is expected",
        "on: k        | on: k, first-match: maybe | 6 | \"maybe\" is not true or false",
        "files: \"l*\"| skip: 1                   | 3 | input l needs path",
        "\"l*\"       | *l                        | 3 | not valid YAML"
      })
  void aMistakeIsNamedWithItsLine(String right, String wrong, int line, String problem)
      throws IOException {
    assertRefused(run(JOB.replace(right, wrong), ""), "job.yaml, line " + line, problem);
  }

  @Test
  void anInputThatNoJoinUsesIsRefused() throws IOException {
    assertRefused(
        run(JOB.replace("joins:", "  spare: {path: x}\njoins:"), ""), "line 5", "no join uses");
  }

  @Test
  void textThatYamlWouldTypeStaysText() throws IOException {
    shell.write("in/l.csv", "on,NO,007\nnull,a,b\n1.0,c,d\n");
    shell.write("in/r.csv", "on,1e3\nnull,e\n1.0,f\n");
    String job =
        JOB.replace("on: k", "on: on").replace("\"l*\"", "l*, null-value: null")
            + "output: {select: [NO, 007, 1e3], fill: 0x1F}";
    assertEquals("NO,007,1e3\na,b,0x1F\nc,d,f\n", rows(run(job, "")));
  }

  @Test
  void aJobFileMayHaveOneMebibyteAndNoMore() throws IOException {
    String full = JOB + "\n".repeat((1 << 20) - JOB.length());
    assertEquals(1, parse(full, "").job().steps().size());
    assertRefused(run(full + "\n", ""), "job.yaml is over 1 MiB");
  }

  @Test
  void anEmptyOrMissingJobFileIsAWrongRequest() throws IOException {
    assertRefused(run("# nothing\n", ""), "job.yaml is empty");
    assertRefused(shell.run("run ~/nosuch.yaml"), "no job file nosuch.yaml");
  }

  @Test
  void pathsInTheFileAreRelativeToIt() throws IOException {
    rows(run(JOB + "output: {path: out.csv}\nreport: logs/r.json\nrejects: bad.csv", ""));
    assertEquals(JOINED, shell.read("out.csv"));
    assertThat(
        shell.files(),
        contains("bad.csv", "in/l.csv", "in/r.csv", "job.yaml", "logs/r.json", "out.csv"));
  }

  @ParameterizedTest
  @CsvSource({
    "a,           a,   -",
    "a b,         a,   b",
    "a b c,       a b, c",
    "a b -o c,    a b, c",
    "a b --check, a b, -"
  })
  void theLastOfSeveralPathsIsOutUnlessAFlagSaysOtherwise(String given, String ins, String out)
      throws IOException {
    Job job = parse(JOB, given).job();
    assertEquals(List.of(ins.split(" ")), job.inputs().get(0).paths());
    assertEquals(List.of(ins.split(" ")), job.inputs().get(1).paths());
    assertEquals(out, job.output().path());
  }

  @Test
  void anInThatNoInputWouldReadIsRefused() throws IOException {
    String job = JOB.replace("files: \"", "path: \"in/");
    assertRefused(run(job, "~/out.csv"), "out.csv would not be read", "-o");
  }

  @Test
  void onlyTheCommandLinesOverwriteReplacesAnOut() throws IOException {
    String job = JOB + "output: {overwrite: true}";
    shell.write("out.csv", "perhaps an input");
    assertRefused(run(job, "~/in ~/out.csv"), "out.csv exists", "--overwrite");
    assertEquals("perhaps an input", shell.read("out.csv"));
    rows(run(job, "~/in ~/out.csv --overwrite"));
    assertEquals(JOINED, shell.read("out.csv"));
  }

  @Test
  void theFilesOverwriteCoversItsPathAndTheOutputFlag() throws IOException {
    String job = JOB + "output: {path: out.csv, overwrite: true}";
    assertTrue(parse(job, "").job().output().overwrite());
    assertTrue(parse(job, "in -o other.csv").job().output().overwrite());
    assertFalse(parse(job, "in other.csv").job().output().overwrite());
  }

  @Test
  void theCommandLineWinsAndTheFileFillsTheRest() throws IOException {
    String job =
        JOB.replace("joins:", "  s: {path: s.csv}\njoins:")
            + """
              - {with: s, on: k, strategy: cogroup}
            output: {path: file.csv, fill: file, output-delimiter: ";", output-header: true}
            report: file.json
            runner: spark
            quiet: true
            """;
    Request request =
        parse(
            job,
            "-o flag.csv --fill flag --no-output-header --report flag.json --runner flink"
                + " --strategy shuffle");
    assertEquals("flag.csv", request.job().output().path());
    assertEquals("flag", request.job().output().fill());
    assertEquals(false, request.job().output().header());
    assertEquals(";", request.job().output().delimiter());
    assertThat(request.job().reports(), contains("flag.json"));
    assertEquals(new CommandOptions("flink", true, false, List.of()), request.commandOptions());
    assertThat(
        request.job().steps().stream().map(Step::strategy).toList(),
        contains(Strategy.SHUFFLE, Strategy.SHUFFLE));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--overwrite -o ~/job.json",
        "--overwrite ~/in ~/in/../job.json",
        "--report ~/job.json",
        "--check --rejects ~/link.csv"
      })
  void theJobFileIsNeverReplaced(String options) throws IOException {
    shell.write("job.json", JOB);
    Files.createSymbolicLink(shell.path("link.csv"), shell.path("job.json"));
    assertRefused(shell.run("run ~/job.json " + options), "is the job file");
    assertEquals(JOB, shell.read("job.json"));
  }

  @Test
  void mergedKeysYieldToOwnKeysAndToEarlierMerges() throws IOException {
    String job =
        """
        inputs:
          l: &both {path: in/l.csv, keep: [], <<: *both}
          r: {path: in/r.csv, <<: [*both, {keep: [b]}]}
        joins: [{with: r, on: k, how: inner}]
        """;

    assertEquals("k\n1\n", rows(run(job, "")));
  }

  @Test
  void jsonMayHaveTabsAndEscapedSlashes() throws IOException {
    String job =
        """
        {
        \t"inputs": {"l": {"path": "in\\/l.csv"}, "r": {"path": "in/r.csv"}},
        \t"joins": [{"with": "r", "on": "k"}],
        \t"output": {"fill": "\\\\/"}
        }
        """;

    assertEquals("k,a,b\n1,x,p\n2,y,\\/\n", rows(run(job, "")));
  }

  @ParameterizedTest
  @ValueSource(strings = {"rejects: ~", "report: [~/r.json]"})
  void aTildeIsNoPath(String line) throws IOException {
    assertRefused(run(JOB + line, ""), "line 7: ~ is no path");
  }
}
