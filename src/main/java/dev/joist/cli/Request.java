package dev.joist.cli;

import dev.joist.job.Input;
import dev.joist.job.Job;
import dev.joist.job.Step;
import java.util.List;

/**
 * What the command line, and any job file, ask for.
 *
 * @param job the job
 * @param session how to run it
 * @param checkOnly whether only to say what it would do
 */
record Request(Job job, Session session, boolean checkOnly) {

  static Request of(String command, Flags flags) {
    Request base = command.equals(Commands.RUN) ? ofJobFile(flags) : ofTwoInputs(command, flags);
    Job job = flags.apply(Settings.JOB, base.job());
    return new Request(
        job.withOutput(flags.apply(Settings.OUTPUT, job.output())),
        flags.apply(Settings.SESSION, base.session()),
        base.checkOnly());
  }

  private static Request ofTwoInputs(String command, Flags flags) {
    Step step = flags.apply(Settings.JOIN, Step.with(input("right", flags.paths().get(1), flags)));
    Job job = Job.from(input("left", flags.paths().get(0), flags)).join(step);
    return new Request(job, Session.usual(), command.equals(Commands.CHECK));
  }

  private static Input input(String side, String path, Flags flags) {
    Input both = flags.apply(Settings.INPUT, Input.of(side, path));
    return flags.apply(Settings.INPUT, side + "-", both);
  }

  private static Request ofJobFile(Flags flags) {
    boolean checkOnly = flags.has("--check");
    List<String> paths = flags.paths();
    boolean endsInOut = paths.size() > 2 && !checkOnly && !flags.has("--output");
    JobFile file = JobFile.read(paths.get(0));
    Job job =
        file.job(
            paths.subList(1, paths.size() - (endsInOut ? 1 : 0)),
            step -> flags.apply(List.of(Settings.STRATEGY), step));
    if (endsInOut) {
      // It may be an input that was meant as one more IN, so the file's overwrite does not cover
      // it.
      job = job.withOutput(job.output().withPath(paths.get(paths.size() - 1)).withOverwrite(false));
    }
    return new Request(job, file.session(), checkOnly);
  }
}
