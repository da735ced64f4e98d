package dev.joist.pipeline.read;

import dev.joist.physical.ScanTask;
import dev.joist.pipeline.task.RunContext;
import dev.joist.table.Boundaries;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.values.PCollectionView;

/** How the splits of one side find their first records. */
public sealed interface SplitStarts extends Serializable {
  /** For splits that all know their own. */
  SplitStarts KNOWN = new Surveyed(List.of());

  /** Returns the side inputs that a reading step needs. */
  List<PCollectionView<Iterable<SummarizeFn.Summary>>> views();

  /** Returns what to tell one split of a task. */
  Boundaries of(
      RunContext run, int input, ScanTask.FileSplit part, DoFn<?, ?>.ProcessContext context);

  /** From the summaries of the splits before them. */
  record Surveyed(List<PCollectionView<Iterable<SummarizeFn.Summary>>> views)
      implements SplitStarts {
    @Override
    public Boundaries of(
        RunContext run, int input, ScanTask.FileSplit part, DoFn<?, ?>.ProcessContext context) {
      List<SummarizeFn.Summary> all = new ArrayList<>();
      if (part.index() > 0) {
        views.forEach(view -> context.sideInput(view).forEach(all::add));
      }
      return new Boundaries.Surveyed(SummarizeFn.before(part, all));
    }
  }

  /** By guesses that are verified as they are read. */
  record Guessed() implements SplitStarts {
    @Override
    public List<PCollectionView<Iterable<SummarizeFn.Summary>>> views() {
      return List.of();
    }

    @Override
    public Boundaries of(
        RunContext run, int input, ScanTask.FileSplit part, DoFn<?, ?>.ProcessContext context) {
      return new Boundaries.Guessed(
          run.environment().lines(input, part.file()), run.environment().texts());
    }
  }
}
