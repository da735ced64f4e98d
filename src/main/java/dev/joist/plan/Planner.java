package dev.joist.plan;

import dev.joist.job.ExportDialect;
import dev.joist.job.Input;
import dev.joist.job.InvalidJobException;
import dev.joist.job.Job;
import dev.joist.job.Step;
import dev.joist.kernel.join.OutputKind;
import dev.joist.output.JobOutputs;
import dev.joist.output.OutputRequest;
import dev.joist.resources.RunFolders;
import dev.joist.resources.Workers;
import dev.joist.source.InputFiles;
import dev.joist.source.InputPlan;
import dev.joist.source.InputPlanner;
import dev.joist.storage.LocationResolver;
import dev.joist.storage.ScratchFolders;
import dev.joist.table.ReadOptions;
import dev.joist.words.Phrases;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a job into a plan, before any pipeline is built. */
public final class Planner {
  private final Job job;
  private final LocationResolver resolver;
  private final Workers workers;
  private final ScratchFolders scratch;

  public Planner(Job job, LocationResolver resolver, Workers workers, ScratchFolders scratch) {
    this.job =
        job.inputs().stream().anyMatch(input -> input.dialect() == ExportDialect.POSTGRES_CSV)
            ? job.withOutput(job.output().withQuoteEmpty(true))
            : job;
    this.resolver = resolver;
    this.workers = workers;
    this.scratch = scratch;
  }

  /** Plans the job. A check writes no rows, so their destinations do not matter to it. */
  public Plan plan(Plan.Goal goal) throws IOException {
    JobRules.check(job);
    JobOutputs written = new JobOutputs(job, goal == Plan.Goal.JOIN, resolver);
    RunFolders folders =
        new RunFolders(scratch, job, resolver, written.result().destination(), workers);
    InputFiles files = new InputFiles(job.inputs(), resolver, folders, workers);
    written.check(files, scratch);
    List<Map<OutputKind, OutputRequest>> outputs = new ArrayList<>();
    for (int step = 0; step < job.steps().size(); step++) {
      Map<OutputKind, OutputRequest> own = new EnumMap<>(OutputKind.class);
      written.unmatched(step).forEach((side, file) -> own.put(OutputKind.unmatched(side), file));
      outputs.add(own);
    }
    outputs.get(outputs.size() - 1).put(OutputKind.RESULT, written.result());

    List<InputPlan> inputs = new ArrayList<>();
    List<JoinPlan> joins;
    try {
      for (int number = 0; number < job.inputs().size(); number++) {
        inputs.add(new InputPlanner(readOptions(number, files), folders).plan(files, number));
      }
      refuseUnusedCells(inputs, "--table", Input::table);
      refuseUnusedCells(inputs, "--range", Input::range);
      joins = new JoinPlanner(job, goal, inputs, workers, outputs).plan();
    } catch (InvalidJobException wrong) {
      throw explainComparisonInKey(wrong);
    }
    return new Plan(
        job,
        goal,
        workers,
        inputs,
        joins,
        written.rejects(),
        written.reports(),
        folders,
        Plan.Shortcut.allowedOn(workers));
  }

  /**
   * An option for both inputs may suit only one. If it suits none, the wrong rows would be read.
   */
  private static void refuseUnusedCells(
      List<InputPlan> inputs, String option, Function<Input, @Nullable String> value) {
    for (InputPlan input : inputs) {
      String given = value.apply(input.input());
      if (given != null
          && inputs.stream()
              .filter(other -> given.equals(value.apply(other.input())))
              .allMatch(InputPlan::hasFilesButNoWorkbook)) {
        throw new InvalidJobException(
            "%s chooses in a workbook, but %s is none. Drop it, or give it for the other input."
                .formatted(option, input.describe()));
      }
    }
  }

  /** A column may have such marks in its name, so they are blamed only once none was found. */
  private InvalidJobException explainComparisonInKey(InvalidJobException wrong) {
    for (Step step : job.steps()) {
      for (String key : Stream.concat(step.leftOn().stream(), step.rightOn().stream()).toList()) {
        if (key.matches("(?s).*([<>~]|\\.\\.).*")
            && String.valueOf(wrong.getMessage())
                .contains("has no column " + Phrases.quoted(key))) {
          return new InvalidJobException(
              "--on matches equal values, and no column is named "
                  + Phrases.quoted(key)
                  + ". For the nearest row use --as-of 'ts>=since', and for ranges --between 'ts=from..to'.");
        }
      }
    }
    return wrong;
  }

  private ReadOptions readOptions(int input, InputFiles files) {
    long fileBytes = files.files(input).stream().mapToLong(file -> file.status().sizeBytes()).sum();
    return new ReadOptions(
        job.inputs().get(input),
        JoinSchemas.keysOf(input, job.steps()),
        Sums.namesOf(input, job.steps()),
        job.maxRecordSize(),
        workers.rowEstimate(fileBytes),
        workers.smallInputBytes(),
        job.splitSize());
  }
}
