package dev.joist.benchmark;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** One invocation's measuring: warms the tools up, then times them in turn. */
final class Invocation {
  private final String started = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
  private final Map<Tool, String> versions = new EnumMap<>(Tool.class);
  private final List<Entry> entries = new ArrayList<>();
  private final Results results;
  private final Commands commands;
  private final Stopwatch stopwatch;
  private final Path folder;

  Invocation(Path folder, Results results, String peerHeap, Duration limit) {
    Path scratch = folder.resolve("benchmark-scratch");
    this.results = results;
    commands = new Commands(scratch, peerHeap);
    stopwatch = new Stopwatch(commands, scratch, folder.resolve("logs"), limit);
    this.folder = folder;
  }

  /** Returns whether every run finished, with the same result as the peers. */
  boolean measure(List<Dataset> datasets, List<Tool> tools, int runs)
      throws IOException, InterruptedException {
    for (Tool tool : tools) {
      if (datasets.stream().map(Dataset::work).anyMatch(tool::runs)) {
        warmUp(tool);
      }
    }
    for (Dataset data : datasets) {
      // Interleaved, so that a slow spell of the machine falls on every tool alike.
      for (int run = 0; run < runs; run++) {
        for (Tool tool : tools) {
          if (tool.runs(data.work())) {
            time(tool, data, tool.input(data));
          }
        }
      }
      // No peer is timed on the tenth, but one must vouch for its result.
      if (tools.contains(Tool.JOIST_TENTH)
          && Tool.JOIST_TENTH.runs(data.work())
          && tools.contains(Tool.DUCKDB)
          && Tool.DUCKDB.runs(data.work())
          && results.checksum(Tool.DUCKDB, data.tenth().name()).isEmpty()) {
        time(Tool.DUCKDB, data.tenth(), data.tenth());
      }
    }
    return entries.stream().map(results::status).allMatch(Sample.Status::valid);
  }

  /** An untimed run, in which a launcher builds what it needs and a missing tool shows at once. */
  private void warmUp(Tool tool) throws IOException, InterruptedException {
    Dataset tiny =
        switch (tool) {
          case BEDTOOLS, DUCKDB_PLAIN ->
              new Dataset(folder, Work.OVERLAP, new BigDecimal("0.0001"));
          case PSQL_DUCKDB -> new Dataset(folder, Work.POSTGRES, new BigDecimal("0.0001"));
          case RAPIDFUZZ -> new Dataset(folder, Work.NAMES, new BigDecimal("0.01"));
          case SPLINK -> new Dataset(folder, Work.PEOPLE, new BigDecimal("0.01"));
          default -> new Dataset(folder, Work.TINY, BigDecimal.ONE);
        };
    tiny.generate();
    System.err.println("Warming up " + tool);
    if (!stopwatch.time(tool, tiny).finished()) {
      throw new IOException(
          tool
              + " does not run: see "
              + stopwatch.log(tool, tiny)
              + ", or leave it out with --tools.");
    }
    versions.put(tool, commands.version(tool));
  }

  private void time(Tool tool, Dataset series, Dataset input)
      throws IOException, InterruptedException {
    input.generate();
    Trial trial = stopwatch.time(tool, input);
    Entry entry =
        new Entry(started, Machine.describe(), series.name(), tool, versions.get(tool), trial);
    results.add(entry);
    entries.add(entry);
    String outcome =
        trial.finished()
            ? String.format(
                Locale.ROOT,
                "%7.2f s, %7.2f s of processor %6.0f MB  %s",
                trial.seconds(),
                trial.processorSeconds(),
                trial.megabytes(),
                trial.checksum().isEmpty() ? trial.grade() : trial.checksum())
            : "failed or timed out: see " + stopwatch.log(tool, input);
    System.err.printf("%-12s %-12s %s%n", input.name(), tool, outcome);
  }
}
