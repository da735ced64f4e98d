package dev.joist.pipeline.task;

import dev.joist.kernel.join.OutputKind;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.Span;
import dev.joist.physical.KeyRecording;
import java.io.Closeable;
import java.io.IOException;

/** Writes the keys of one task's rows aside, and passes the rows on. */
public final class KeyRecorder implements RowBatch.Sink, Closeable {
  private final KeyRecording recording;
  private final SinkWriter writer;
  private final RowBatch.Sink onward;

  public KeyRecorder(RunContext run, KeyRecording recording, RowBatch.Sink onward) {
    this.recording = recording;
    this.onward = onward;
    writer = new SinkWriter(run, recording.sink().open(run.scratch()), () -> {});
  }

  @Override
  public void accept(RowBatch rows) throws IOException {
    int cell = recording.cell();
    rows.encodeCell(cell);
    for (int row = 0; row < rows.count(); row++) {
      long values = rows.cell(cell, row);
      writer
          .rows()
          .bytes()
          .addWithLength(rows.cellBytes(cell), Span.start(values), Span.end(values));
      writer.rows().endRow();
    }
    onward.accept(rows);
  }

  @Override
  public boolean takesColumns() {
    return onward.takesColumns();
  }

  /** Adds the keys to a result, in which they take this place among those of other tasks. */
  public void finish(TaskResult result, long order) throws IOException {
    writer
        .finish()
        .ifPresent(
            keys ->
                result
                    .fragments()
                    .add(recording.join(), OutputKind.keys(recording.side()), order, keys));
  }

  @Override
  public void close() throws IOException {
    writer.close();
  }
}
