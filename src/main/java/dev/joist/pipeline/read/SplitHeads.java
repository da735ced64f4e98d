package dev.joist.pipeline.read;

import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.stats.LateFaults;
import dev.joist.physical.ScanTask;
import dev.joist.pipeline.task.RunContext;
import dev.joist.scan.ScanOperator;
import dev.joist.table.Boundaries;
import dev.joist.table.RowReader;
import dev.joist.table.ScanContext;
import dev.joist.table.audit.BadRows;
import dev.joist.table.audit.DataFaultException;
import dev.joist.table.audit.InputStats;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.commons.io.function.IOSupplier;

/**
 * Reads the first rows of splits, and leaves no trace: nothing is counted, and nothing is reported.
 * The pass that reads all the rows does that.
 */
public record SplitHeads(RunContext run, RowLayout layout, SplitStarts starts)
    implements Serializable {
  private static final class Ignored implements BadRows {
    @Override
    public boolean setsAside() {
      return true;
    }

    @Override
    public boolean showsWayOut() {
      return false;
    }

    @Override
    public void reject(BadRow row) {}
  }

  /** Returns what opens each split of the task that is the context's element. */
  public List<IOSupplier<RowReader>> of(DoFn<ScanTask, ?>.ProcessContext context) {
    if (context.element().work() instanceof ScanTask.OfInput work) {
      return work.splits().stream()
          .<IOSupplier<RowReader>>map(part -> () -> open(work.input(), part, context))
          .toList();
    }
    return ((ScanTask.OfStored) context.element().work())
        .splits().stream()
            .<IOSupplier<RowReader>>map(split -> () -> split.open(layout, new LateFaults()))
            .toList();
  }

  private RowReader open(int input, ScanTask.FileSplit part, DoFn<?, ?>.ProcessContext context)
      throws IOException {
    Boundaries boundaries = starts.of(run, input, part, context);
    return new ScanOperator(
        part.split(),
        layout,
        new ScanContext(
            input,
            part.file(),
            part.columns(),
            boundaries,
            new InputStats(),
            new Ignored(),
            bytes -> {}));
  }

  /** Passes on the first rows of one of those. */
  public void read(IOSupplier<RowReader> split, RowBatch.Sink out) throws IOException {
    run.checkRunning();
    try (RowReader rows = split.get()) {
      rows.read(out);
    } catch (DataFaultException | Boundaries.WrongGuessException metAgainLater) {
      // The pass that reads all the rows meets the same fault, and knows whether it is the first.
    }
  }
}
