package dev.joist.driver;

import dev.joist.commit.Committer;
import dev.joist.commit.Destination;
import dev.joist.commit.OutputAssembler;
import dev.joist.format.Formats;
import dev.joist.job.Input;
import dev.joist.job.InvalidJobException;
import dev.joist.job.Job;
import dev.joist.job.Side;
import dev.joist.output.EarlierFiles;
import dev.joist.output.ReportForm;
import dev.joist.output.ReviewFiles;
import dev.joist.report.FailureReport;
import dev.joist.report.SummarySheet;
import dev.joist.storage.IfExists;
import dev.joist.storage.Listing;
import dev.joist.storage.Location;
import dev.joist.storage.LocationResolver;
import dev.joist.storage.LoggedTable;
import dev.joist.storage.ScratchFolder;
import dev.joist.storage.ScratchFolders;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.nio.channels.Channels;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Writes a failure report to each report path, so that an earlier run's report is not mistaken for
 * this run's. The run may have failed before its paths were checked, or because of them, so each is
 * checked here again.
 *
 * @param reports the paths of the reports
 * @param overwrite whether they may replace other files than earlier reports, but none that may
 *     hold decisions
 * @param inputs what the run reads, which no report may replace or become part of
 * @param outputs the other paths that it writes, which no report may replace or lie in
 */
public record FailureReports(
    List<String> reports, boolean overwrite, List<Input> inputs, List<String> outputs) {
  /** Returns the failure reports of a job. */
  public static FailureReports of(Job job) {
    List<@Nullable String> outputs = new ArrayList<>();
    outputs.add(job.output().path());
    outputs.add(job.rejects());
    job.steps()
        .forEach(
            step -> {
              Stream.of(Side.values()).forEach(side -> outputs.add(step.unmatched(side)));
              outputs.add(step.changes());
              outputs.add(step.review());
            });
    return new FailureReports(
        job.reports(),
        job.output().overwrite(),
        job.inputs(),
        outputs.stream().filter(Objects::nonNull).toList());
  }

  /** Returns a copy that replaces no file except an earlier report. */
  public FailureReports withoutOverwrite() {
    return new FailureReports(reports, false, inputs, outputs);
  }

  /**
   * Writes each report that may be written. It never throws, which would hide the first failure.
   */
  public void write(FailureReport report, Supplier<LocationResolver> newResolver) {
    for (String path : reports) {
      try (LocationResolver resolver = newResolver.get();
          ScratchFolders scratch = new ScratchFolders()) {
        Destination file =
            Destination.of(path, resolver, Destination.Role.SIDE_FILE, IfExists.REPLACE);
        if (!ScratchFolder.isShuttingDown() && mayWrite(file, resolver)) {
          Committer committer = new Committer(scratch);
          OutputAssembler assembler = new OutputAssembler(committer, scratch, bytes -> {});
          switch (ReportForm.of(path)) {
            case JSON -> assembler.stage(file, report.toJson());
            case PAGE -> assembler.stage(file, report.toHtml());
            case WORKBOOK ->
                assembler.stageFile(
                    file,
                    out ->
                        Formats.writeReport(
                            path,
                            SummarySheet.of(report),
                            List.of(),
                            Channels.newOutputStream(out)));
          }
          assembler.flush();
          committer.commit();
        }
      } catch (IOException | RuntimeException | OutOfMemoryError alsoFailed) {
        LoggerFactory.getLogger(FailureReports.class)
            .info("Could not write {}: {}", path, alsoFailed.toString());
      }
    }
  }

  private boolean mayWrite(Destination report, LocationResolver resolver) throws IOException {
    Location file = report.location();
    boolean free =
        report.kind() == Storage.Kind.FILE
            && (!file.exists()
                || EarlierFiles.isReport(file)
                || (overwrite && !ReviewFiles.mayBeOne(file)));
    for (String output : outputs) {
      free = free && !isOrHolds(output, file, resolver);
    }
    for (Input input : inputs) {
      for (String path : input.paths()) {
        free = free && !reads(input, path, file, resolver);
      }
    }
    return free;
  }

  private static boolean isOrHolds(String output, Location file, LocationResolver resolver)
      throws IOException {
    try {
      Location written = resolver.locate(output.equals("-") ? "/dev/stdout" : output);
      return file.isSameFile(written) || file.below(written.canonical()) != null;
    } catch (InvalidJobException noPath) {
      return false;
    }
  }

  private static boolean reads(Input input, String path, Location file, LocationResolver resolver)
      throws IOException {
    Location given;
    try {
      given = resolver.locate(path.equals("-") ? "/dev/stdin" : path);
    } catch (InvalidJobException noPath) {
      return false;
    }
    // An input on another kind of storage may be the very thing that could not be reached.
    if (given.isLocal() != file.isLocal() || !file.isAlsoIn(given.storage())) {
      return false;
    }
    Listing listing = new Listing(input.files(), input.exclude());
    Location asRead = new Location(given.storage(), file.path());
    Optional<LoggedTable> table = listing.findTable(path, given);
    if (table.isPresent()) {
      return table.get().overlaps(asRead);
    }
    try {
      listing.add(path, given);
    } catch (InvalidJobException refused) {
      // What was listed until then still shows where the input looks for files.
    }
    boolean reads = asRead.equals(given.canonical()) || listing.wouldRead(asRead);
    for (Listing.Found found : file.exists() ? listing.files() : List.<Listing.Found>of()) {
      reads = reads || (!file.isInObjectStore() && file.isSameFile(found.location()));
    }
    return reads;
  }
}
