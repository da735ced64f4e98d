package dev.joist.output;

import dev.joist.commit.Destination;
import dev.joist.job.InvalidJobException;
import dev.joist.job.Job;
import dev.joist.job.Output;
import dev.joist.job.Side;
import dev.joist.job.Step;
import dev.joist.source.Sources;
import dev.joist.storage.IfExists;
import dev.joist.storage.LocationResolver;
import dev.joist.storage.ScratchFolders;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Every file that one job writes, with its format settled. */
public final class JobOutputs {
  private final Job job;
  private final Destinations destinations;
  private final OutputRequest result;
  private final List<Map<Side, OutputRequest>> unmatched = new ArrayList<>();
  private final Optional<OutputRequest> changes;
  private final Map<Integer, OutputRequest> reviews = new HashMap<>();
  private final Optional<OutputPlan> rejects;
  private final List<Destination> reports = new ArrayList<>();

  /**
   * Resolves their names, and refuses any that no format can serve.
   *
   * @param writesRows false for a check, to which the destinations of rows do not matter
   */
  public JobOutputs(Job job, boolean writesRows, LocationResolver resolver) throws IOException {
    this.job = job;
    destinations = new Destinations(resolver);
    IfExists ifRowsExist = job.output().overwrite() ? IfExists.REPLACE : IfExists.FAIL;
    result =
        OutputRequest.ofResult(
            writesRows
                ? destinations.addResult(job.output(), ifRowsExist)
                : Destination.STANDARD_OUTPUT,
            job.output());
    for (Step step : job.steps()) {
      Map<Side, OutputRequest> own = new EnumMap<>(Side.class);
      for (Side side : Side.values()) {
        String path = step.unmatched(side);
        if (path != null && writesRows) {
          own.put(
              side,
              OutputRequest.ofSideFile(
                  destinations.add(path, Destination.Role.SIDE_FILE, ifRowsExist), job.output()));
        }
      }
      String review = step.review();
      if (review != null && writesRows) {
        reviews.put(unmatched.size(), planReview(review));
      }
      unmatched.add(own);
    }
    String log = writesRows ? job.steps().get(job.steps().size() - 1).changes() : null;
    changes =
        log == null
            ? Optional.empty()
            : Optional.of(
                OutputRequest.ofSideFile(
                    destinations.add(log, Destination.Role.SIDE_FILE, ifRowsExist), job.output()));
    rejects = planRejects();
    for (String report : job.reports()) {
      reports.add(destinations.add(report, Destination.Role.SIDE_FILE, IfExists.REPLACE));
    }
  }

  /** Refuses an output that would harm an input, another output or someone's file. */
  public void check(Sources sources, ScratchFolders scratch) throws IOException {
    destinations.check(sources.files(), scratch, result.partPath());
    spareDecisions(new ReviewFiles(sources));
    spareOthersFiles();
  }

  /** What the result has for an absent value would be taken for a decision. */
  private OutputRequest planReview(String path) throws IOException {
    Output options = Output.to(path).withExcel(job.output().excel());
    String delimiter = job.output().delimiter();
    return OutputRequest.ofSideFile(
        destinations.add(path, Destination.Role.SIDE_FILE, IfExists.REPLACE),
        delimiter == null ? options : options.withDelimiter(delimiter));
  }

  private void spareDecisions(ReviewFiles files) throws IOException {
    List<Destination> ofReviews =
        reviews.values().stream().map(OutputRequest::destination).toList();
    for (Destination file : destinations.all()) {
      if (file.ifExists() == IfExists.REPLACE && isExistingFile(file)) {
        files.spareDecisions(file, ofReviews.contains(file));
        if (ofReviews.contains(file) && !job.output().overwrite() && !files.isUntouched(file)) {
          throw inTheWay(file, "file for review");
        }
      }
    }
  }

  private Optional<OutputPlan> planRejects() throws IOException {
    String path = job.rejects();
    if (path == null) {
      return Optional.empty();
    }
    Output options = Output.to(path).withDelimiter(",").withExcel(job.output().excel());
    return Optional.of(
        OutputRequest.ofSideFile(
                destinations.add(path, Destination.Role.SIDE_FILE, IfExists.REPLACE), options)
            .plan(EarlierFiles.REJECTS));
  }

  private void spareOthersFiles() throws IOException {
    if (job.output().overwrite()) {
      return;
    }
    if (rejects.isPresent()) {
      Destination file = rejects.get().destination();
      if (isExistingFile(file) && !EarlierFiles.isRejects(file.name(), file.location())) {
        throw inTheWay(file, "file of rejects");
      }
    }
    for (Destination report : reports) {
      if (isExistingFile(report) && !EarlierFiles.isReport(report.location())) {
        throw inTheWay(report, "report");
      }
    }
  }

  private static boolean isExistingFile(Destination destination) throws IOException {
    return destination.kind() == Storage.Kind.FILE && destination.location().exists();
  }

  private static InvalidJobException inTheWay(Destination destination, String what) {
    return new InvalidJobException(
        "%s exists, and is no earlier %s. Choose another name, or use --overwrite to replace it."
            .formatted(destination.name(), what));
  }

  public OutputRequest result() {
    return result;
  }

  /** Returns the files of unmatched rows that the step of this number asks for. */
  public Map<Side, OutputRequest> unmatched(int step) {
    return unmatched.get(step);
  }

  /** Returns where the step of this number writes its doubtful pairs, if anywhere. */
  public Optional<OutputRequest> review(int step) {
    return Optional.ofNullable(reviews.get(step));
  }

  /** Returns where applying changes says what it did, if anywhere. */
  public Optional<OutputRequest> changes() {
    return changes;
  }

  /** Returns where bad rows go, if they do not stop the run. */
  public Optional<OutputPlan> rejects() {
    return rejects;
  }

  public List<Destination> reports() {
    return reports;
  }
}
