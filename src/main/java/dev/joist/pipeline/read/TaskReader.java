package dev.joist.pipeline.read;

import dev.joist.kernel.join.OutputKind;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.key.RowSieve;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.stats.FileTotals;
import dev.joist.physical.KeyRecording;
import dev.joist.physical.ScanOutput;
import dev.joist.physical.ScanTask;
import dev.joist.pipeline.task.KeyRecorder;
import dev.joist.pipeline.task.ProgressMeter;
import dev.joist.pipeline.task.RunContext;
import dev.joist.pipeline.task.StagedFragments;
import dev.joist.pipeline.task.TaskResult;
import dev.joist.report.Progress;
import dev.joist.scan.ScanOperator;
import dev.joist.table.Boundaries;
import dev.joist.table.RowReader;
import dev.joist.table.ScanContext;
import dev.joist.table.StoredSplit;
import dev.joist.table.audit.DataFaultException;
import dev.joist.table.audit.InputStats;
import java.io.IOException;
import java.io.Serializable;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.apache.beam.sdk.transforms.DoFn;
import org.jspecify.annotations.Nullable;

/**
 * Reads the splits of a task, in any format, and passes their rows on in batches.
 *
 * @param run the run
 * @param output what is made of the rows
 * @param starts how splits find their first rows
 * @param phase what reading counts as, for progress
 */
public record TaskReader(
    RunContext run, ScanOutput output, SplitStarts starts, Progress.Phase phase)
    implements Serializable {

  public RowLayout layout() {
    return output.layout();
  }

  /** Reads the task that is the context's element. What became of its rows goes in the result. */
  public void read(
      DoFn<ScanTask, ?>.ProcessContext context, TaskResult result, RowBatch.Sink batches)
      throws IOException {
    read(context, result, null, batches);
  }

  /** Likewise, but passes on only those rows of an input that a sieve leaves. */
  public void read(
      DoFn<ScanTask, ?>.ProcessContext context,
      TaskResult result,
      @Nullable RowSieve sieve,
      RowBatch.Sink batches)
      throws IOException {
    ScanTask task = context.element();
    if (run.faults().anyBefore(task)) {
      result.skipWork();
      return;
    }

    KeyRecording keys = output.keys();
    Attempt attempt = new Attempt(task, result);
    try (KeyRecorder recorder = keys == null ? null : new KeyRecorder(run, keys, batches)) {
      RowBatch.Sink rows = output.withIds(task, recorder == null ? batches : recorder);
      if (task.work() instanceof ScanTask.OfInput input) {
        attempt.readInput(input, context, sieve, rows);
      } else {
        attempt.readStored((ScanTask.OfStored) task.work(), rows);
      }
      if (recorder != null) {
        recorder.finish(result, task.number());
      }
    } catch (Boundaries.WrongGuessException wrong) {
      result.replan().addWrongGuess();
      run.faults().mark(task);
    } catch (DataFaultException found) {
      result.addFault(found.fault());
      run.faults().mark(task);
    }
  }

  private final class Attempt {
    private final ScanTask task;
    private final TaskResult result;
    private final long faultCheckNanos;
    private long lastFaultCheck = System.nanoTime();

    Attempt(ScanTask task, TaskResult result) {
      this.task = task;
      this.result = result;
      faultCheckNanos = TimeUnit.SECONDS.toNanos(run.staging().isInObjectStore() ? 30 : 1);
    }

    /** Stored rows were counted when they were written. */
    void readStored(ScanTask.OfStored work, RowBatch.Sink batches) throws IOException {
      for (StoredSplit split : work.splits()) {
        try (RowReader rows = split.open(layout(), result.counters().leftoverFaults())) {
          if (!readAll(rows, batches, () -> 0)) {
            return;
          }
        }
      }
    }

    void readInput(
        ScanTask.OfInput work,
        DoFn<?, ?>.ProcessContext context,
        @Nullable RowSieve sieve,
        RowBatch.Sink batches)
        throws IOException {
      InputStats stats = result.counters().input(work.input());
      stats.countTask();
      ProgressMeter meter = run.meter();
      boolean addsUp = !FileTotals.amountCells(layout()).isEmpty();
      try (BadRowHandler badRows = new BadRowHandler(run, stats)) {
        for (ScanTask.FileSplit part : work.splits()) {
          ScanContext scan =
              new ScanContext(
                  work.input(),
                  part.file(),
                  part.columns(),
                  starts.of(run, work.input(), part, context),
                  stats,
                  badRows,
                  bytes -> meter.advance(phase, bytes));
          try (RowReader rows = new ScanOperator(part.split(), layout(), sieve, scan)) {
            if (!(addsUp
                ? readAddingUp(part, rows, batches, stats)
                : readAll(rows, batches, stats::rows))) {
              return;
            }
          }
        }
        long order = (long) work.input() << 32 | task.number();
        badRows
            .finish()
            .ifPresent(
                rejects ->
                    result
                        .fragments()
                        .add(StagedFragments.JOIN_OF_REJECTS, OutputKind.REJECTS, order, rejects));
      }
    }

    private boolean readAddingUp(
        ScanTask.FileSplit part, RowReader reader, RowBatch.Sink batches, InputStats stats)
        throws IOException {
      FileTotals totals = new FileTotals(layout(), part.index());
      boolean whole =
          readAll(
              reader,
              rows -> {
                totals.add(rows);
                batches.accept(rows);
              },
              stats::rows);
      stats.addTotals(part.file(), totals);
      return whole;
    }

    /**
     * Passes on all the rows of a reader. Gives up and returns false if an earlier task has found
     * data that ends the run.
     */
    private boolean readAll(RowReader reader, RowBatch.Sink batches, LongSupplier rowsRead)
        throws IOException {
      for (boolean more = true; more; ) {
        run.checkRunning();
        if (System.nanoTime() - lastFaultCheck > faultCheckNanos) {
          lastFaultCheck = System.nanoTime();
          if (run.faults().anyBefore(task)) {
            result.skipWork();
            return false;
          }
        }
        long before = rowsRead.getAsLong();
        more = reader.read(batches);
        run.meter().read(rowsRead.getAsLong() - before);
      }
      return true;
    }
  }
}
