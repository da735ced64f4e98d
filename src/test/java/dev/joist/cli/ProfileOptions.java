package dev.joist.cli;

import dev.joist.job.Input;
import dev.joist.job.Job;
import dev.joist.physical.Plan;
import java.util.List;
import org.apache.beam.sdk.options.PipelineOptions;

/** The options that the command would give the runner of this build. */
public final class ProfileOptions {
  private ProfileOptions() {}

  /** Fresh options. An engine's scratch folder stays until the JVM ends. */
  public static PipelineOptions create(String... more) {
    CommandOptions commandOptions = CommandOptions.usual();
    if (commandOptions.runner().equals("direct")) {
      commandOptions =
          commandOptions.plusBeamOptions(
              List.of("--enforceEncodability=true", "--enforceImmutability=true"));
    }
    Job job = Job.from(Input.of("unused"));
    Request request =
        new Request(
            job, commandOptions.plusBeamOptions(List.of(more)), Plan.Goal.JOIN, null, List.of());
    return new RunnerProfile(request, Launcher.JOIST).options();
  }
}
