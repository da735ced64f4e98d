package dev.joist.cli;

import dev.joist.job.Input;
import dev.joist.job.InvalidJobException;
import dev.joist.job.Job;
import dev.joist.job.RunFailedException;
import dev.joist.job.Side;
import dev.joist.job.Step;
import dev.joist.physical.Plan;
import dev.joist.storage.Location;
import dev.joist.storage.LocationResolver;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What the command line, and any job file, ask for.
 *
 * @param job the job
 * @param commandOptions how to run it
 * @param goal whether to run it, or only to say what it would do
 * @param jobFile the path of the job file, if there is one
 * @param warnings what seemed wrong in that
 */
record Request(
    Job job,
    CommandOptions commandOptions,
    Plan.Goal goal,
    @Nullable String jobFile,
    List<String> warnings) {

  static Request of(String command, Flags flags) {
    if (command.equals(Commands.INSPECT)) {
      return ofOneInput(flags);
    }
    Request base = command.equals(Commands.RUN) ? ofJobFile(flags) : ofTwoInputs(command, flags);
    Job job = flags.apply(Settings.JOB, base.job());
    return new Request(
        job.withOutput(flags.apply(Settings.OUTPUT, job.output())),
        flags.apply(Settings.SESSION, base.commandOptions()),
        base.goal(),
        base.jobFile(),
        base.warnings());
  }

  /** Refuses to write over the job file, which the library knows nothing of. */
  void checkJobFileIsKept(LocationResolver resolver) {
    if (jobFile == null) {
      return;
    }
    try {
      Location kept = resolver.locate(jobFile);
      for (String path : writtenPaths()) {
        if (kept.isSameFile(resolver.locate(path.equals("-") ? "/dev/stdout" : path).canonical())) {
          throw new InvalidJobException(
              (path.equals("-") ? "Standard output" : path)
                  + " is the job file, which is never replaced. Write somewhere else.");
        }
      }
    } catch (IOException failure) {
      throw new RunFailedException("Cannot resolve a path: " + failure.getMessage(), failure);
    }
  }

  private List<String> writtenPaths() {
    List<@Nullable String> paths = new ArrayList<>(job.reports());
    paths.add(job.rejects());
    if (goal == Plan.Goal.JOIN) {
      paths.add(job.output().path());
      for (Step step : job.steps()) {
        paths.add(step.unmatched(Side.LEFT));
        paths.add(step.unmatched(Side.RIGHT));
        paths.add(step.changes());
        paths.add(step.review());
      }
    }
    return paths.stream().filter(Objects::nonNull).toList();
  }

  private static Request ofOneInput(Flags flags) {
    Input input =
        flags.apply(
            Settings.concat(Settings.INPUT, Settings.ONE_INPUT),
            Input.of("input", flags.paths().get(0)));
    return new Request(
        flags.apply(Settings.INSPECTION, Job.from(input)),
        flags.apply(Settings.SESSION, CommandOptions.usual()),
        Plan.Goal.CHECK,
        null,
        List.of());
  }

  private static Request ofTwoInputs(String command, Flags flags) {
    Step step =
        flags.apply(
            Commands.ofStep(command), Step.with(input("right", flags.paths().get(1), flags)));
    Job job = Job.from(input("left", flags.paths().get(0), flags));
    return new Request(
        switch (command) {
          case Commands.DIFF -> job.diff(step);
          case Commands.APPLY -> job.apply(step);
          default -> job.join(step);
        },
        CommandOptions.usual(),
        command.equals(Commands.CHECK) ? Plan.Goal.CHECK : Plan.Goal.JOIN,
        null,
        List.of());
  }

  private static Input input(String side, String path, Flags flags) {
    Input both = flags.apply(Settings.INPUT, Input.of(side, path));
    return flags.apply(Settings.concat(Settings.INPUT, Settings.ONE_INPUT), side + "-", both);
  }

  private static Request ofJobFile(Flags flags) {
    Plan.Goal goal = flags.has("--check") ? Plan.Goal.CHECK : Plan.Goal.JOIN;
    List<String> paths = flags.paths();
    boolean endsInOut = paths.size() > 2 && goal == Plan.Goal.JOIN && !flags.has("--output");
    if (LocationResolver.isUri(paths.get(0))) {
      // Reading it starts Beam and Hadoop, before the file can say what they may log.
      Logs.configure(flags.has("--verbose"));
    }
    JobFile file = JobFile.read(paths.get(0), flags.values().getOrDefault("--set", List.of()));
    Job job =
        file.job(
            paths.subList(1, paths.size() - (endsInOut ? 1 : 0)),
            flags.values().getOrDefault("--input", List.of()),
            step -> flags.apply(List.of(StepSettings.STRATEGY), step));
    if (endsInOut) {
      // The user may have meant the last path as another input, so the job file's overwrite option
      // does not apply to it.
      job = job.withOutput(job.output().withPath(paths.get(paths.size() - 1)).withOverwrite(false));
    }
    return new Request(job, file.commandOptions(), goal, paths.get(0), file.warnings());
  }
}
