package dev.joist.pipeline.join;

import static java.util.Objects.requireNonNull;

import dev.joist.job.Side;
import dev.joist.kernel.join.JoinMatcher;
import dev.joist.kernel.join.MatchConsumer;
import dev.joist.kernel.join.OutputKind;
import dev.joist.kernel.row.RowBatch;
import dev.joist.physical.JoinSpec;
import dev.joist.physical.KeyRecording;
import dev.joist.physical.ScanOutput;
import dev.joist.pipeline.task.KeyRecorder;
import dev.joist.pipeline.task.TaskOutput;
import dev.joist.pipeline.task.TaskResult;
import dev.joist.table.IntermediateSink;
import java.io.Closeable;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs one task's rows through the broadcast joins of a fusion. Each join passes its result to the
 * next.
 */
final class FusedJoins implements RowBatch.Sink, Closeable {
  private final TaskOutput[] outputs;
  private final @Nullable List<JoinMatcher> matchers;
  private final boolean takesColumns;
  private final TaskResult result;
  private final long order;

  /**
   * The key recorders, by the index of their join in the fusion. Only the first join reads its left
   * rows from a scan, so the others have their keys recorded here.
   */
  private final Map<Integer, KeyRecorder> recorders = new HashMap<>();

  /**
   * Opens the outputs of a task.
   *
   * @param matchers one for each join, or null if the task will join nothing
   */
  FusedJoins(
      BroadcastTables tables,
      @Nullable List<JoinMatcher> matchers,
      TaskOutput.OutputOrder place,
      TaskResult result) {
    this.matchers = matchers;
    this.result = result;
    order = place.order();
    outputs = new TaskOutput[tables.tables().size()];
    for (int i = 0; i < outputs.length; i++) {
      JoinSpec join = tables.tables().get(i).join();
      int next = i + 1;
      TaskOutput.Route route =
          (next < outputs.length
                  && join.sinks().get(OutputKind.RESULT) instanceof IntermediateSink rows)
              ? new TaskOutput.Route.ToNextJoin(decoder(tables, rows, next))
              : new TaskOutput.Route.ToSinks();
      outputs[i] = new TaskOutput(tables.run(), join, place, result, route);
    }
    takesColumns = outputs[0].takeLeftColumns();
  }

  private IntermediateSink.Decoder decoder(
      BroadcastTables tables, IntermediateSink rows, int join) {
    ScanOutput left = tables.tables().get(join).join().scanOutput(Side.LEFT);
    RowBatch.Sink probing = batch -> probe(join, batch);
    KeyRecording keys = left.keys();
    return rows.newDecoder(
        left.layout(),
        keys == null
            ? probing
            : recorders.computeIfAbsent(
                join, absent -> new KeyRecorder(tables.run(), keys, probing)));
  }

  /** Probes the first join. */
  @Override
  public void accept(RowBatch rows) throws IOException {
    probe(0, rows);
  }

  @Override
  public boolean takesColumns() {
    return takesColumns;
  }

  private void probe(int join, RowBatch rows) throws IOException {
    requireNonNull(matchers).get(join).probe(rows, outputs[join].consumer());
  }

  /** Passes on the last rows of each join in turn. */
  void finish() throws IOException {
    for (TaskOutput output : outputs) {
      output.finish();
    }
    IOConsumer.forEach(recorders.values(), recorder -> recorder.finish(result, order));
  }

  /** Returns what takes the matches of one of its joins. */
  MatchConsumer consumer(int join) {
    return outputs[join].consumer();
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(
        Stream.concat(Stream.of(outputs), recorders.values().stream()).toArray(Closeable[]::new));
  }
}
