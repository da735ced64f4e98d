package dev.joist.driver;

import static java.util.Objects.requireNonNull;

import dev.joist.job.BadDataException;
import dev.joist.job.Input;
import dev.joist.job.Job;
import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.link.Link;
import dev.joist.kernel.link.LinkColumn;
import dev.joist.kernel.link.LinkFinder;
import dev.joist.kernel.link.LinkSide;
import dev.joist.kernel.sample.InputSample;
import dev.joist.kernel.sample.Probe;
import dev.joist.kernel.type.ColumnType;
import dev.joist.physical.SamplePlan;
import dev.joist.pipeline.SamplePipeline;
import dev.joist.pipeline.task.ProgressMeter;
import dev.joist.pipeline.task.RunningPipeline;
import dev.joist.pipeline.task.TaskResult;
import dev.joist.report.InputReport;
import dev.joist.report.Suggestion;
import dev.joist.resources.RunFolders;
import dev.joist.resources.Workers;
import dev.joist.source.spi.Source;
import dev.joist.table.TableSchema;
import java.io.IOException;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.commons.io.function.IOFunction;

/** The samples of a job's one or two inputs, which a pipeline has read once. */
final class Samples {
  private final Job job;
  private final List<Source> sources;
  private final TaskResult manifest;

  /** The input whose values the other was searched for, if any. */
  private final OptionalInt probing;

  Samples(
      Job job,
      List<Source> sources,
      RunFolders folders,
      Workers workers,
      PipelineOptions options,
      ProgressMeter meter)
      throws IOException {
    this.job = job;
    this.sources = sources;
    List<SamplePlan> plans =
        IntStream.range(0, sources.size())
            .mapToObj(input -> SamplePlan.of(job, input, sources.get(input), workers))
            .sorted(Comparator.comparingDouble(plan -> -plan.rate().share()))
            .toList();
    probing =
        plans.size() > 1 && plans.get(1).rate().share() < 1
            ? OptionalInt.of(plans.get(0).input())
            : OptionalInt.empty();
    IOFunction<Boolean, TaskResult> attempt =
        guesses -> {
          try (RunningPipeline running =
              new RunningPipeline(
                  folders, workers, job.inputs().stream().map(Input::name).toList(), meter)) {
            return SamplePipeline.run(plans, probing.isPresent(), guesses, running, options);
          }
        };
    TaskResult first = attempt.apply(workers.runsTasksOnce());
    manifest = first.replan().hasWrongGuess() ? attempt.apply(false) : first;
    for (Source source : sources) {
      source.checkUnchanged();
    }
  }

  /** Returns the data at which reading had to stop, if it had to. */
  Optional<String> fault() {
    return manifest.fault().map(fault -> fault.location().text());
  }

  InputSample of(int input) {
    return requireNonNull(manifest.counters().samples().get(input));
  }

  InputReport report(int input) {
    return sources.get(input).report(manifest.counters().input(input));
  }

  /** Returns the keys that link the two inputs, the best first. */
  List<Suggestion> suggestions() {
    fault()
        .ifPresent(
            fault -> {
              throw new BadDataException(fault);
            });
    return LinkFinder.find(side(0), side(1)).stream()
        .map(
            link ->
                new Suggestion(
                    names(0, link.lefts()),
                    names(1, link.rights()),
                    link.normalize().stream().sorted().toList(),
                    link.leftRows(),
                    link.rightRows(),
                    isExact(link),
                    link.unique(),
                    link.isDoubtful()))
        .filter(key -> canBeNamed(0, key.leftOn()) && canBeNamed(1, key.rightOn()))
        .toList();
  }

  private LinkSide side(int input) {
    TableSchema schema = sources.get(input).schema();
    Input given = job.inputs().get(input);
    String stem =
        Stream.of(given.table(), given.sheets().isEmpty() ? null : given.sheets().get(0))
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(
                given
                    .paths()
                    .get(0)
                    .replaceFirst("/+$", "")
                    .replaceFirst("(?s).*/", "")
                    .replaceFirst("(?s)\\..*", ""));
    return LinkSide.of(
        stem,
        schema.names(),
        schema.types(),
        of(input),
        KeyRule.conventionsOf(job.inputs()).get(input),
        probing.equals(OptionalInt.of(input)) ? Probe.of(of(input)) : Probe.NONE);
  }

  private List<String> names(int input, List<LinkColumn> columns) {
    return columns.stream()
        .map(column -> sources.get(input).schema().names().get(column.place()))
        .toList();
  }

  private boolean canBeNamed(int input, List<String> names) {
    return names.stream()
        .allMatch(name -> Collections.frequency(sources.get(input).schema().names(), name) == 1);
  }

  /**
   * Samples compare values as text. A join reads text as the other side's type, and so may match
   * more.
   */
  private boolean isExact(Link link) {
    return of(0).isWhole()
        && of(1).isWhole()
        && IntStream.range(0, link.lefts().size())
            .allMatch(
                part -> {
                  ColumnType left =
                      sources.get(0).schema().types().get(link.lefts().get(part).place());
                  ColumnType right =
                      sources.get(1).schema().types().get(link.rights().get(part).place());
                  return Stream.of(left, right)
                          .allMatch(type -> type.isText() || type instanceof ColumnType.Int)
                      || (left.equals(right) && !(left instanceof ColumnType.NumberText));
                });
  }
}
