package dev.joist.pipeline.read;

import dev.joist.physical.ScanTask;
import dev.joist.pipeline.task.LazySerialized;
import dev.joist.pipeline.task.RunContext;
import dev.joist.pipeline.task.SerializedCoder;
import dev.joist.report.Progress;
import dev.joist.table.SplitSummary;
import java.io.IOException;
import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.function.LongConsumer;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.transforms.DoFn;

/** Summarizes a task's splits, for the tasks that read on in the same files. */
public final class SummarizeFn extends DoFn<ScanTask, SummarizeFn.Summary> {
  private static final long serialVersionUID = 1L;

  static final Coder<Summary> CODER = new SerializedCoder<>(Summary.class);

  private final LazySerialized<RunContext> run;

  /** The summary of the split that has this index in this file. */
  public record Summary(int file, int index, SplitSummary summary) implements Serializable {}

  SummarizeFn(RunContext run) {
    this.run = new LazySerialized<>(RunContext.class, run);
  }

  @ProcessElement
  public void process(ProcessContext context) throws IOException {
    RunContext running = run.get();
    LongConsumer progress =
        bytes -> {
          running.checkRunning();
          running.meter().advance(Progress.Phase.SURVEYING, bytes);
        };
    for (ScanTask.FileSplit part : context.element().splitsToSummarize()) {
      context.output(new Summary(part.file(), part.index(), part.split().summarize(progress)));
    }
  }

  /** Returns the summaries of the splits before one in its file, in order. */
  static List<SplitSummary> before(ScanTask.FileSplit part, List<Summary> all) {
    return all.stream()
        .filter(other -> other.file() == part.file() && other.index() < part.index())
        .sorted(Comparator.comparingInt(Summary::index))
        .map(Summary::summary)
        .toList();
  }
}
