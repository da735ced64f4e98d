package dev.joist.pipeline.task;

import dev.joist.kernel.row.ColumnSink;
import dev.joist.kernel.row.RowBuffer;
import dev.joist.table.Fragment;
import dev.joist.table.FragmentWriter;
import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Passes the rows that one task attempt gives one output to its fragment, a batch at a time. */
public final class SinkWriter implements Closeable {
  private final FragmentWriter fragment;
  private final RowBuffer rows;
  private final @Nullable ColumnSink columns;
  private boolean written;

  public SinkWriter(RunContext run, FragmentWriter fragment, Runnable afterBatch) {
    this.fragment = fragment;
    rows =
        new RowBuffer(
            batch -> {
              run.checkRunning();
              fragment.append(batch);
              written = true;
              afterBatch.run();
            });
    columns =
        fragment instanceof ColumnSink sink
            ? (vectors, set) -> {
              sink.append(vectors, set);
              written |= set != 0;
              afterBatch.run();
            }
            : null;
  }

  /**
   * Returns the sink that takes columns, or null if the fragment has none. Flush {@link #rows}
   * before each use, to keep the order.
   */
  public @Nullable ColumnSink columns() {
    return columns;
  }

  public RowBuffer rows() {
    return rows;
  }

  /** Ends the fragment, and returns it unless there were no rows. */
  public Optional<Fragment> finish() throws IOException {
    rows.flush();
    return written ? Optional.of(fragment.finish()) : Optional.empty();
  }

  @Override
  public void close() throws IOException {
    fragment.close();
  }
}
