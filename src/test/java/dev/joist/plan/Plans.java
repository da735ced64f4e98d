package dev.joist.plan;

import dev.joist.cli.ProfileOptions;
import dev.joist.job.Input;
import dev.joist.job.Job;
import dev.joist.physical.Plan;
import dev.joist.resources.Workers;
import dev.joist.storage.LocationResolver;
import dev.joist.storage.ScratchFolders;
import java.io.IOException;
import java.nio.file.Path;

/** Plans for the direct runner on two cores, with nothing run. */
public final class Plans {
  private static final Workers WORKERS =
      new Workers(Workers.Deployment.DIRECT, 2, 256 << 20, 512 << 20, Workers.SMALL_INPUT_BYTES);

  private Plans() {}

  public static Input input(Path folder, String name) {
    return Input.of(name, folder.resolve(name).toString());
  }

  public static Plan of(Job job, ScratchFolders scratch) throws IOException {
    return of(job, WORKERS, scratch);
  }

  public static Plan of(Job job, Workers workers, ScratchFolders scratch) throws IOException {
    try (LocationResolver resolver = new LocationResolver(ProfileOptions.create())) {
      return OpenedJob.open(job, Plan.Goal.JOIN, workers, resolver, scratch)
          .planner()
          .plan(Setbacks.NONE);
    }
  }
}
