package dev.joist.plan;

import dev.joist.job.ExportDialect;
import dev.joist.job.Input;
import dev.joist.job.InvalidJobException;
import dev.joist.job.Job;
import dev.joist.logical.Binder;
import dev.joist.output.JobOutputs;
import dev.joist.physical.Plan;
import dev.joist.resources.RunFolders;
import dev.joist.resources.Workers;
import dev.joist.source.Sources;
import dev.joist.source.spi.Source;
import dev.joist.storage.LocationResolver;
import dev.joist.storage.ScratchFolders;
import dev.joist.table.ColumnNames;
import dev.joist.table.Trait;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A job whose inputs are open, and whose outputs are known to be safe to write.
 *
 * @param job what was asked for
 * @param goal whether its rows are wanted
 * @param workers the runner's workers
 * @param binder what makes a logical plan of it
 * @param sources its inputs, in order
 * @param outputs every file that it writes
 * @param folders the run's folders
 */
public record OpenedJob(
    Job job,
    Plan.Goal goal,
    Workers workers,
    Binder binder,
    List<Source> sources,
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
    outputs.check(found.files(), scratch);
    List<Source> sources = new ArrayList<>();
    for (int input = 0; input < job.inputs().size(); input++) {
      sources.add(
          found.open(
              input,
              binder.matchedNames(input),
              binder.summedNames(input),
              binder.mentionedNames()));
    }
    refuseUnusedTypes(sources);
    refuseUnusedCells(sources, "--table", Input::table);
    refuseUnusedCells(sources, "--range", Input::range);
    return new OpenedJob(job, goal, workers, binder, List.copyOf(sources), outputs, folders);
  }

  /**
   * A type for both inputs applies to those that have its column. If none has, its name is wrong.
   */
  private static void refuseUnusedTypes(List<Source> inputs) {
    for (Source input : inputs) {
      input
          .input()
          .types()
          .forEach(
              (name, type) -> {
                List<Source> sharing =
                    inputs.stream()
                        .filter(other -> other.input().types().containsKey(name))
                        .toList();
                List<String> names =
                    sharing.stream()
                        .flatMap(other -> other.schema().names().stream())
                        .distinct()
                        .toList();
                if (ColumnNames.candidates(names, name).isEmpty()) {
                  throw new InvalidJobException(
                      "--type: "
                          + ColumnNames.unknown(
                              names, name, sharing.size() == 1 ? input.describe() : "each input")
                          + " A column of the result takes its type from cast().");
                }
              });
    }
  }

  /**
   * An option for both inputs may suit only one. If it suits none, the wrong rows would be read.
   */
  private static void refuseUnusedCells(
      List<Source> inputs, String option, Function<Input, @Nullable String> value) {
    for (Source input : inputs) {
      String given = value.apply(input.input());
      if (given != null
          && inputs.stream()
              .filter(other -> given.equals(value.apply(other.input())))
              .allMatch(
                  other ->
                      !other.parts().isEmpty()
                          && other.parts().stream()
                              .noneMatch(part -> part.has(Trait.CELL_RANGES)))) {
        throw new InvalidJobException(
            "%s chooses in a workbook, but %s is none. Drop it, or give it for the other input."
                .formatted(option, input.describe()));
      }
    }
  }

  /** Binds the job, and returns what makes physical plans of it. */
  public Planner planner() throws IOException {
    return new Planner(this, binder.bind(sources, outputs));
  }
}
