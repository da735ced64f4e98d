package dev.joist.driver;

import static java.util.Objects.requireNonNull;

import dev.joist.commit.Committer;
import dev.joist.commit.Destination;
import dev.joist.commit.FragmentSet;
import dev.joist.commit.OutputAssembler;
import dev.joist.kernel.join.OutputKind;
import dev.joist.output.OutputPlan;
import dev.joist.output.ReportForm;
import dev.joist.physical.Plan;
import dev.joist.pipeline.task.ProgressMeter;
import dev.joist.pipeline.task.StagedFragments;
import dev.joist.pipeline.task.TaskResult;
import dev.joist.report.Progress;
import dev.joist.report.Report;
import dev.joist.storage.ScratchFolders;
import dev.joist.table.Fragment;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.Channels;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Publishes a run's outputs. The result is published only if the checks passed. Rejects and reports
 * always are.
 */
final class ResultPublisher {
  private final Plan plan;
  private final TaskResult manifest;
  private final ProgressMeter meter;
  private final ProgressNotifier notifier;
  private final Committer committer;
  private final OutputAssembler outputs;

  private record Table(OutputPlan output, FragmentSet rows) {}

  ResultPublisher(
      Execution done, ScratchFolders scratch, ProgressMeter meter, ProgressNotifier notifier) {
    plan = done.plan();
    manifest = done.manifest();
    this.meter = meter;
    this.notifier = notifier;
    committer = new Committer(scratch);
    outputs =
        new OutputAssembler(
            committer, scratch, bytes -> meter.advance(Progress.Phase.WRITING, bytes));
  }

  Report publish(VerifiedRun verified) throws IOException {
    try {
      Report report = stage(verified);
      if (Thread.currentThread().isInterrupted()) {
        throw new InterruptedIOException();
      }
      committer.commit();
      return report;
    } catch (IOException | RuntimeException failure) {
      committer.abort();
      throw failure;
    }
  }

  private Report stage(VerifiedRun verified) throws IOException {
    boolean joined = plan.goal() == Plan.Goal.JOIN;
    boolean withRows = joined && verified.mayPublish(OutputKind.RESULT);
    List<Table> tables = new ArrayList<>();
    // Stage the last join's outputs first, because the first output staged is replaced only after
    // all the others have been.
    for (int join = joined ? plan.joins().size() - 1 : -1; join >= 0; join--) {
      for (Map.Entry<OutputKind, OutputPlan> output : plan.joins().get(join).outputs().entrySet()) {
        if (verified.mayPublish(output.getKey())) {
          add(tables, output.getValue(), manifest.fragments().of(join, output.getKey()));
        }
      }
    }
    if (plan.outputs().rejects().isPresent()) {
      add(
          tables,
          plan.outputs().rejects().get(),
          manifest.fragments().of(StagedFragments.JOIN_OF_REJECTS, OutputKind.REJECTS));
    }
    meter.advance(Progress.Phase.WRITING, 0);
    for (Table table : tables) {
      OutputPlan output = table.output();
      if (output.partitioned().isPresent()) {
        outputs.stage(output.destination(), table.rows(), output.partitioned().get());
      } else {
        outputs.stage(output.destination(), table.rows());
      }
    }
    boolean allRead = outputs.flush();
    notifier.stop();

    // Staged with the rows, so that a report that cannot be written leaves no new output either.
    Report report = verified.report(withRows && allRead, meter.progress());
    try (WorkbookReport workbook =
        ReportForm.WORKBOOK.isWanted(plan.job())
            ? new WorkbookReport(plan, manifest, report)
            : null) {
      for (Destination destination : plan.outputs().reports()) {
        switch (ReportForm.of(destination.name())) {
          case JSON -> outputs.stage(destination, report.toJson());
          case PAGE -> outputs.stage(destination, report.toHtml());
          case WORKBOOK ->
              outputs.stageFile(
                  destination,
                  out ->
                      requireNonNull(workbook)
                          .write(destination.name(), Channels.newOutputStream(out)));
        }
      }
      outputs.flush();
    }
    return report;
  }

  private void add(List<Table> tables, OutputPlan output, List<Fragment> fragments)
      throws IOException {
    FragmentSet rows = new FragmentSet(output.sink(), fragments, plan.folders().staging());
    tables.add(new Table(output, rows));
    meter.expect(Progress.Phase.WRITING, rows.lengthBytes());
  }
}
