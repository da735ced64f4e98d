package dev.joist.driver;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.cli.ProfileOptions;
import dev.joist.cli.Shell;
import dev.joist.job.How;
import dev.joist.job.Job;
import dev.joist.job.Output;
import dev.joist.job.Side;
import dev.joist.job.Step;
import dev.joist.job.Strategy;
import dev.joist.logical.JoinBinder;
import dev.joist.logical.JoinNode;
import dev.joist.logical.LogicalPlan;
import dev.joist.logical.Port;
import dev.joist.logical.ScanNode;
import dev.joist.logical.WriteNode;
import dev.joist.physical.Plan;
import dev.joist.pipeline.Runners;
import dev.joist.pipeline.task.ProgressMeter;
import dev.joist.plan.OpenedJob;
import dev.joist.plan.Planner;
import dev.joist.plan.Plans;
import dev.joist.report.Report;
import dev.joist.storage.LocationResolver;
import dev.joist.storage.ScratchFolders;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.beam.sdk.options.PipelineOptions;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * A join's unmatched rows as the sides of a later join. No option asks for that yet, so the graph
 * is wired by hand.
 */
class PortsTest {
  @TempDir Path folder;
  @AutoClose final ScratchFolders scratch = new ScratchFolders();

  /** Joins a with b on k into first.csv, and then one of its ports with c into second.csv. */
  private Report run(Port.Rows rows, Side readAs, UnaryOperator<Step> second, Strategy strategy)
      throws Exception {
    new Shell(folder)
        .write("a", "k,t,a\n1,10,p\n2,20,q\n3,20,r\n,40,s\n")
        .write("b", "k,t,b\n1,10,x\n8,21,y\n9,35,z\n")
        .write("c", "t,c\n20,u\n36,v\n10,w\n");
    Job job =
        Job.from(Plans.input(folder, "a"))
            .join(
                Step.with(Plans.input(folder, "b"))
                    .on("k")
                    .withHow(How.INNER)
                    .withStrategy(strategy)
                    .withUnmatched(Side.LEFT, folder + "/first.csv"))
            .join(second.apply(Step.with(Plans.input(folder, "c")).withStrategy(strategy)))
            .withOutput(Output.to(folder + "/second.csv").withKeepOrder(true))
            .withSplitSize(8);
    PipelineOptions options = ProfileOptions.create();
    ProgressMeter meter = new ProgressMeter();
    try (LocationResolver resolver = new LocationResolver(options);
        ProgressNotifier notifier = new ProgressNotifier(meter, null)) {
      OpenedJob opened =
          OpenedJob.open(job, Plan.Goal.JOIN, Runners.workers(options, null), resolver, scratch);
      JoinBinder binder = opened.binder().bindInputs(opened.sources(), opened.decisions());
      List<ScanNode> scans = binder.scans();
      JoinNode one = binder.join(0, scans.get(0), scans.get(1));
      JoinNode two =
          readAs == Side.LEFT
              ? binder.join(1, one.port(rows), scans.get(2))
              : binder.join(1, scans.get(2), one.port(rows));
      LogicalPlan plan =
          new LogicalPlan(
              scans,
              List.of(one, two),
              List.of(
                  WriteNode.whole(
                      one.port(Port.Rows.RESULT), opened.outputs().unmatched(0).get(Side.LEFT)),
                  WriteNode.whole(two.port(Port.Rows.RESULT), opened.outputs().result())),
              List.of());

      Execution done = Execution.of(new Planner(opened, plan), options, meter);
      Report report =
          new ResultPublisher(done, scratch, meter, notifier)
              .publish(new VerifiedRun(done.plan(), done.manifest()));
      assertEquals("k,t,a,t_b,b\n1,10,p,10,x\n", Files.readString(folder.resolve("first.csv")));
      return report;
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"AUTO", "SHUFFLE"})
  @Tag("runners")
  void theLeftsUnmatchedRowsCanBePairedInASecondPass(Strategy strategy) throws Exception {
    Report report =
        run(Port.Rows.LEFT_ONLY, Side.LEFT, step -> step.on("t").withPair(true), strategy);
    assertEquals(
        "k,t,a,c\n2,20,q,u\n3,20,r,\n,40,s,\n", Files.readString(folder.resolve("second.csv")));
    assertEquals(3, report.joins().get(1).left().rows());
  }

  @ParameterizedTest
  @EnumSource(Strategy.class)
  void theRightsUnmatchedRowsCanBeTheRightOfAnotherJoin(Strategy strategy) throws Exception {
    run(Port.Rows.RIGHT_ONLY, Side.RIGHT, step -> step.withAsOf("t>=t"), strategy);
    assertEquals(
        "t,c,k,t_b,b\n20,u,,,\n36,v,9,35,z\n10,w,,,\n",
        Files.readString(folder.resolve("second.csv")));
  }
}
