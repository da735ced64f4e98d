package dev.joist.benchmark;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Times one whole process under GNU time, from the same start for every tool. */
final class Stopwatch {
  private final Commands commands;
  private final Path scratch;
  private final Path logs;
  private final Duration limit;

  Stopwatch(Commands commands, Path scratch, Path logs, Duration limit) {
    this.commands = commands;
    this.scratch = scratch;
    this.logs = logs;
    this.limit = limit;
  }

  /** Where the tool's last run on this data wrote its messages. */
  Path log(Tool tool, Dataset data) {
    return logs.resolve(data.name() + "-" + tool + ".log");
  }

  Trial time(Tool tool, Dataset data) throws IOException, InterruptedException {
    Path output = scratch.resolve("out" + data.work().outputFormat().extension());
    Path usage = scratch.resolve("usage");
    List<String> command =
        new ArrayList<>(List.of("time", "-f", "%e %M %U %S", "-o", usage.toString()));
    command.addAll(commands.join(tool, data, output));
    ProcessBuilder process =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(log(tool, data).toFile());
    process.environment().put("TMPDIR", scratch.toString());

    prepare(data);
    try {
      boolean joins = tool.role() != Tool.Role.FLOOR;
      Instant start = Instant.now();
      Duration allowed = tool.patience().orElse(limit);
      if (!Processes.succeeds(process, allowed) || (joins && !Files.isRegularFile(output))) {
        boolean stopped = tool.patience().isPresent() && Instant.now().isAfter(start.plus(allowed));
        return new Trial(data.name(), false, stopped ? allowed.toSeconds() : 0, 0, 0, 0, "", "", 0);
      }
      String[] figures = Files.readString(usage).strip().split(" ");
      double seconds = Double.parseDouble(figures[0]);
      double megabytes = Long.parseLong(figures[1]) * 1024 / 1e6;
      double processorSeconds = Double.parseDouble(figures[2]) + Double.parseDouble(figures[3]);
      if (data.work().scenario() instanceof SimilarWorks works) {
        SimilarWorks.Grade grade = SimilarWorks.grade(data, output);
        Path review = Commands.reviewBeside(output);
        double shown =
            grade.found()
                + (works.equals(SimilarWorks.NAMES) && Files.exists(review)
                    ? SimilarWorks.shareInReview(data, review)
                    : 0);
        return new Trial(
            data.name(),
            true,
            seconds,
            processorSeconds,
            megabytes,
            Files.size(output),
            "",
            String.format(
                Locale.ROOT, "%.1f%% found, %d wrong", 100 * grade.found(), grade.wrong()),
            shown);
      }
      return new Trial(
          data.name(),
          true,
          seconds,
          processorSeconds,
          megabytes,
          Files.size(output),
          joins ? checksum(tool, output, data.work().outputFormat()) : "",
          "",
          0);
    } finally {
      deleteScratch();
    }
  }

  private String checksum(Tool tool, Path output, FileFormat format)
      throws IOException, InterruptedException {
    if (tool == Tool.BEDTOOLS) {
      return checksum(GenomeOverlap.bedtoolsRows(output));
    }
    return format == FileFormat.CSV ? Checksum.of(output) : checksum("FROM " + format.read(output));
  }

  private String checksum(String query) throws IOException, InterruptedException {
    Path csv = scratch.resolve("converted.csv");
    Processes.firstLine(Commands.sql(FileFormat.CSV.write(query, csv)).toArray(String[]::new));
    return Checksum.of(csv);
  }

  /** Leaves the inputs in the page cache, and no dirty pages for this run to be charged with. */
  private void prepare(Dataset data) throws IOException, InterruptedException {
    deleteScratch();
    Files.createDirectories(scratch);
    Files.createDirectories(logs);
    for (Path input : data.files()) {
      try (InputStream in = Files.newInputStream(input)) {
        in.transferTo(OutputStream.nullOutputStream());
      }
    }
    Processes.firstLine("sync", "--file-system", scratch.toString());
    // A virtual machine's host may take back free pages, and then charges milliseconds a megabyte
    // to whichever run uses them next. Using some just before keeps that out of all the times.
    Processes.firstLine("dd", "if=/dev/zero", "of=/dev/null", "bs=2000M", "count=1", "status=none");
  }

  private void deleteScratch() throws IOException {
    if (Files.exists(scratch)) {
      try (Stream<Path> paths = Files.walk(scratch)) {
        for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(path);
        }
      }
    }
  }
}
