package dev.joist.plan;

import dev.joist.job.ExportDialect;
import dev.joist.job.Job;
import dev.joist.job.Step;
import dev.joist.kernel.parallel.ParallelMap;
import dev.joist.logical.Binder;
import dev.joist.output.JobOutputs;
import dev.joist.output.ReviewFiles;
import dev.joist.physical.Plan;
import dev.joist.resources.RunFolders;
import dev.joist.resources.Workers;
import dev.joist.source.Sources;
import dev.joist.source.spi.Source;
import dev.joist.storage.LocationResolver;
import dev.joist.storage.ScratchFolders;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * A job whose inputs are open, and whose outputs are known to be safe to write.
 *
 * @param job what was asked for
 * @param goal whether its rows are wanted
 * @param workers the runner's workers
 * @param binder what makes a logical plan of it
 * @param sources its inputs, in order
 * @param decisions what people have decided about each step's pairs
 * @param outputs every file that it writes
 * @param folders the run's folders
 */
public record OpenedJob(
    Job job,
    Plan.Goal goal,
    Workers workers,
    Binder binder,
    List<Source> sources,
    List<List<ReviewFiles.Decided>> decisions,
    JobOutputs outputs,
    RunFolders folders) {
  /**
   * Refuses a wrong request as early as it shows: first by its options, then by its paths, and last
   * by its files' heads.
   */
  public static OpenedJob open(
      Job given, Plan.Goal goal, Workers workers, LocationResolver resolver, ScratchFolders scratch)
      throws IOException {
    // PostgreSQL's CSV tells null from empty by quotes, so the output must too.
    Job job =
        given.inputs().stream().anyMatch(input -> input.dialect() == ExportDialect.POSTGRES_CSV)
            ? given.withOutput(given.output().withQuoteEmpty(true))
            : given;
    Binder binder = new Binder(job);
    JobOutputs outputs = new JobOutputs(job, goal == Plan.Goal.JOIN, resolver);
    RunFolders folders =
        new RunFolders(scratch, job, resolver, outputs.result().destination(), workers);
    Sources found = new Sources(job, resolver, folders, workers);
    outputs.check(found, scratch);
    List<List<ReviewFiles.Decided>> decisions = new ArrayList<>();
    for (Step step : job.steps()) {
      List<ReviewFiles.Decided> files = new ArrayList<>();
      for (String path : step.decisions()) {
        files.add(new ReviewFiles(found).read(path));
      }
      decisions.add(files);
    }
    Source[] opened = new Source[job.inputs().size()];
    ParallelMap.forEachPart(
        opened.length,
        found.inputsAtOnce(),
        input ->
            opened[input] =
                found.open(
                    input,
                    binder.matchedNames(input),
                    binder.summedNames(input),
                    binder.mentionedNames()));
    List<Source> sources = List.of(opened);
    UnusedOptions.refuse(sources);
    return new OpenedJob(job, goal, workers, binder, sources, decisions, outputs, folders);
  }

  /** Binds the job, and returns what makes physical plans of it. */
  public Planner planner() throws IOException {
    return new Planner(this, binder.bind(sources, decisions, outputs));
  }

  /** Returns the same job on other sources, not yet bound. */
  OpenedJob withSources(List<Source> others) {
    return new OpenedJob(
        job, goal, workers, new Binder(job), List.copyOf(others), decisions, outputs, folders);
  }
}
