package dev.joist.pipeline.read;

import dev.joist.physical.ScanTask;
import dev.joist.pipeline.task.RunContext;
import dev.joist.report.Progress;
import java.util.List;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Reshuffle;
import org.apache.beam.sdk.transforms.View;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionView;

/** Spreads the tasks of an input over the workers, and summarizes the splits that need it. */
public final class ScanInput extends PTransform<PBegin, TableScan> {
  private static final long serialVersionUID = 1L;

  private final RunContext run;
  private final TaskSource source;
  private final long summarizedBytes;
  private final boolean guessing;
  private final Spreading spreading;

  /** How tasks reach the workers. */
  public enum Spreading {
    /** The runner hands the source's splits out evenly. */
    BY_SOURCE,
    /** Flink hands splits to whichever reader asks first, and one could take them all at once. */
    BY_RESHUFFLE
  }

  public ScanInput(RunContext run, List<ScanTask> tasks, boolean guessing, Spreading spreading) {
    this.guessing = guessing;
    this.run = run;
    source = TaskSource.of(tasks);
    summarizedBytes =
        tasks.stream()
            .flatMap(task -> task.splitsToSummarize().stream())
            .mapToLong(part -> part.split().diskBytes())
            .sum();
    this.spreading = tasks.size() == 1 ? Spreading.BY_SOURCE : spreading;
  }

  @Override
  public TableScan expand(PBegin begin) {
    PCollection<ScanTask> tasks = begin.apply("List tasks", source.read(begin));
    if (spreading == Spreading.BY_RESHUFFLE) {
      tasks = tasks.apply("Spread tasks", Reshuffle.viaRandomKey());
    }
    if (summarizedBytes == 0 || guessing) {
      SplitStarts starts = summarizedBytes == 0 ? SplitStarts.KNOWN : new SplitStarts.Guessed();
      return new TableScan(run, tasks, starts, source.diskBytes());
    }
    run.expectProgress(Progress.Phase.SURVEYING, summarizedBytes);
    PCollectionView<Iterable<SummarizeFn.Summary>> summaries =
        tasks
            .apply("Summarize splits", ParDo.of(new SummarizeFn(run)))
            .setCoder(SummarizeFn.CODER)
            .apply("Share summaries", View.asIterable());
    return new TableScan(
        run, tasks, new SplitStarts.Surveyed(List.of(summaries)), source.diskBytes());
  }
}
