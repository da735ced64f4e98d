package dev.joist.pipeline;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.cli.ProfileOptions;
import dev.joist.cli.Shell;
import dev.joist.job.Job;
import dev.joist.job.Step;
import dev.joist.job.Strategy;
import dev.joist.physical.Plan;
import dev.joist.pipeline.task.RunContext;
import dev.joist.plan.Plans;
import dev.joist.storage.ScratchFolders;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.runners.TransformHierarchy;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The graph that a runner's page shows. */
class JobPipelineTest {
  @TempDir Path folder;
  @AutoClose final ScratchFolders scratch = new ScratchFolders();

  /** Returns the steps that lie directly in the one of this name. */
  private static List<String> steps(Pipeline pipeline, String parent) {
    List<String> names = new ArrayList<>();
    pipeline.traverseTopologically(
        new Pipeline.PipelineVisitor.Defaults() {
          @Override
          public CompositeBehavior enterCompositeTransform(TransformHierarchy.Node node) {
            if (!node.isRootNode() && node.getEnclosingNode().getFullName().equals(parent)) {
              names.add(node.getFullName().substring(node.getFullName().lastIndexOf('/') + 1));
            }
            return CompositeBehavior.ENTER_TRANSFORM;
          }
        });
    return names;
  }

  @Test
  void aChainIsScansAndJoinsAndAShuffleIsKeyGroupExpand() throws IOException {
    new Shell(folder).write("l", "k\n").write("r", "k\n").write("s", "k\n");
    Job job =
        Job.from(Plans.input(folder, "l"))
            .join(Step.with(Plans.input(folder, "r")).on("k").withStrategy(Strategy.SHUFFLE))
            .join(Step.with(Plans.input(folder, "s")).on("k"));
    Plan plan = Plans.of(job, scratch);

    Pipeline pipeline =
        JobPipeline.build(plan, RunContext.of("test", plan), ProfileOptions.create());

    assertEquals(
        List.of(
            "Scan input 1",
            "Scan input 2",
            "Join 1",
            "Scan result 1",
            "Scan input 3",
            "Join 2",
            "Sum results",
            "Write manifest"),
        steps(pipeline, ""));
    assertEquals(
        List.of("Key left rows", "Key right rows", "Group by key", "Expand matches", "Finish"),
        steps(pipeline, "Join 1/By shuffle"));
    assertEquals(
        List.of(
            "Key build rows",
            "Broadcast blocks",
            "Expand matches",
            "Sum results",
            "Complete build rows"),
        steps(pipeline, "Join 2/By broadcast"));
  }
}
