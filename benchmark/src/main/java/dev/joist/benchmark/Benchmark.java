package dev.joist.benchmark;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The benchmark's command line. */
@Command(
    name = "benchmark/run",
    sortOptions = false,
    description = "Times left joins, from files to one file, by Joist and its peers.",
    footer = {
      "",
      "Needs GNU time and coreutils, DuckDB's CLI on the PATH or in $DUCKDB,",
      "a Python with Polars, as python3 or in $PYTHON, bedtools and PostgreSQL.",
      "$JOIST names another launcher.",
      "Exits with 1 if a run fails or results differ, but not for a missed target."
    })
public final class Benchmark implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Option(
      names = "--works",
      split = ",",
      paramLabel = "WORK",
      description = "Any of ${COMPLETION-CANDIDATES}. Default: all.")
  private List<Work> works = List.of(Work.values());

  @Option(
      names = "--tools",
      split = ",",
      paramLabel = "TOOL",
      description = "Any of ${COMPLETION-CANDIDATES}. Default: all.")
  private List<Tool> tools = List.of(Tool.values());

  @Option(names = "--runs", paramLabel = "N", description = "Runs of each. Default: 3.")
  private int runs = 3;

  @Option(names = "--scale", paramLabel = "X", description = "0.1 for a tenth of the rows.")
  private BigDecimal scale = BigDecimal.ONE;

  @Option(
      names = "--data",
      paramLabel = "DIR",
      description = "Holds data, logs and results. Default: $TMPDIR/joist-benchmark.")
  private Path data = Path.of(System.getenv().getOrDefault("TMPDIR", "/tmp"), "joist-benchmark");

  @Option(
      names = "--peer-heap",
      paramLabel = "SIZE",
      description = "Of Spark SQL and MapReduce. Default: 4g.")
  private String peerHeap = "4g";

  @Option(names = "--timeout", paramLabel = "SECONDS", description = "Of one run. Default: 1800.")
  private int timeout = 1800;

  @Option(names = "--chart", paramLabel = "FILE", description = "Also write an SVG bar chart.")
  private Path chart;

  @Option(names = "--generate-only", description = "Make the data and stop.")
  private boolean generateOnly;

  @Option(names = "--report-only", description = "Print the results so far; run nothing.")
  private boolean reportOnly;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  private boolean help;

  private Benchmark() {}

  /** Runs the benchmark and exits. */
  public static void main(String[] args) {
    Runtime.getRuntime().addShutdownHook(new Thread(Processes::killChildren));
    System.exit(
        new CommandLine(new Benchmark())
            .setExecutionExceptionHandler(
                (exception, command, parsed) -> {
                  if (!(exception instanceof IOException)) {
                    throw exception;
                  }
                  command.getErr().println(exception);
                  return 1;
                })
            .execute(args));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (runs < 1 || timeout < 1 || scale.signum() <= 0) {
      throw new ParameterException(
          spec.commandLine(), "--runs, --scale and --timeout must be above zero.");
    }
    Path folder = Files.createDirectories(data.toAbsolutePath());
    List<Dataset> datasets =
        works.stream().distinct().map(work -> new Dataset(folder, work, scale)).toList();
    if (generateOnly) {
      for (Dataset dataset : datasets) {
        dataset.generate();
      }
      return 0;
    }
    Results results = new Results(folder.resolve("results.jsonl"));
    boolean sound =
        reportOnly
            || new Invocation(folder, results, peerHeap, Duration.ofSeconds(timeout))
                .measure(datasets, tools, runs);
    System.out.print(new Report(results, datasets).markdown());
    if (chart != null) {
      Files.writeString(chart, Chart.svg(results, datasets));
    }
    return sound ? 0 : 1;
  }
}
