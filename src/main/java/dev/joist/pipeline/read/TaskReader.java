package dev.joist.pipeline.read;

import dev.joist.kernel.join.OutputKind;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.stats.FileTotals;
import dev.joist.physical.KeyRecording;
import dev.joist.physical.ScanOutput;
import dev.joist.physical.ScanTask;
import dev.joist.pipeline.task.KeyRecorder;
import dev.joist.pipeline.task.ProgressMeter;
import dev.joist.pipeline.task.RunContext;
import dev.joist.pipeline.task.TaskResult;
import dev.joist.report.Progress;
import dev.joist.table.BatchReader;
import dev.joist.table.Boundaries;
import dev.joist.table.ScanContext;
import dev.joist.table.audit.DataFaultException;
import dev.joist.table.audit.InputStats;
import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.util.concurrent.TimeUnit;
import java.util.function.LongConsumer;
import org.apache.beam.sdk.transforms.DoFn;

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
    ScanTask task = context.element();
    if (run.faults().anyBefore(task)) {
      result.skipWork();
      return;
    }

    KeyRecording keys = output.keys();
    try (Attempt attempt = new Attempt(this, task, result);
        KeyRecorder recorder = keys == null ? null : new KeyRecorder(run, keys, batches)) {
      attempt.read(context, recorder == null ? batches : recorder);
      if (recorder != null) {
        recorder.finish(result, task.number());
      }
    } catch (Boundaries.WrongGuessException wrong) {
      result.addWrongGuess();
      run.faults().mark(task);
    } catch (DataFaultException found) {
      result.addFault(found.fault());
      run.faults().mark(task);
    }
  }

  private static final class Attempt implements Closeable {
    private final TaskReader reader;
    private final RunContext run;
    private final ScanTask task;
    private final TaskResult result;
    private final int input;
    private final InputStats stats;
    private final BadRowHandler badRows;
    private final LongConsumer progress;

    private final long faultCheckNanos;
    private long lastFaultCheck = System.nanoTime();

    Attempt(TaskReader reader, ScanTask task, TaskResult result) {
      this.reader = reader;
      run = reader.run();
      this.task = task;
      this.result = result;
      // The rows of an earlier result were counted when they were written, and none can be bad.
      input = task.origin() instanceof ScanTask.Origin.OfInput own ? own.number() : 0;
      stats =
          task.origin() instanceof ScanTask.Origin.OfInput ? result.input(input) : new InputStats();
      badRows = new BadRowHandler(run, stats);
      faultCheckNanos = TimeUnit.SECONDS.toNanos(run.staging().isInObjectStore() ? 30 : 1);
      ProgressMeter meter = run.meter();
      progress = bytes -> meter.advance(reader.phase(), bytes);
    }

    void read(DoFn<?, ?>.ProcessContext context, RowBatch.Sink batches) throws IOException {
      stats.countTask();
      boolean addsUp =
          task.origin() instanceof ScanTask.Origin.OfInput
              && !FileTotals.amountCells(reader.layout()).isEmpty();
      for (ScanTask.FileSplit part : task.splits()) {
        ScanContext scan =
            new ScanContext(
                input,
                part.file(),
                task.origin() instanceof ScanTask.Origin.OfInput
                    ? reader.layout().reordered(part.columns().places())
                    : reader.layout(),
                part.columns(),
                reader.starts().of(run, input, part, context),
                stats,
                badRows,
                progress);
        try (BatchReader split = part.split().open(scan)) {
          if (!(addsUp ? readAddingUp(part, split, batches) : readAll(split, batches))) {
            result.skipWork();
            return;
          }
        }
      }
      long order = (long) input << 32 | task.number();
      badRows
          .finish()
          .ifPresent(
              rejects ->
                  result.addFragment(
                      TaskResult.JOIN_OF_REJECTS, OutputKind.REJECTS, order, rejects));
    }

    private boolean readAddingUp(ScanTask.FileSplit part, BatchReader split, RowBatch.Sink batches)
        throws IOException {
      FileTotals totals = new FileTotals(reader.layout(), part.index());
      boolean whole =
          readAll(
              split,
              rows -> {
                totals.add(rows);
                batches.accept(rows);
              });
      stats.addTotals(part.file(), totals);
      return whole;
    }

    /** Returns false if an earlier task has met data that ends the run. */
    private boolean readAll(BatchReader split, RowBatch.Sink batches) throws IOException {
      for (boolean more = true; more; ) {
        run.checkRunning();
        if (System.nanoTime() - lastFaultCheck > faultCheckNanos) {
          lastFaultCheck = System.nanoTime();
          if (run.faults().anyBefore(task)) {
            return false;
          }
        }
        long before = stats.rows();
        more = split.read(batches);
        run.meter().read(stats.rows() - before);
      }
      return true;
    }

    @Override
    public void close() throws IOException {
      badRows.close();
    }
  }
}
