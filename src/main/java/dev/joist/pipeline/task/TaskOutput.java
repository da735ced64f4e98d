package dev.joist.pipeline.task;

import static java.util.Objects.requireNonNull;

import dev.joist.kernel.join.MatchConsumer;
import dev.joist.kernel.join.MatchWriter;
import dev.joist.kernel.join.OutputKind;
import dev.joist.kernel.pass.PassRole;
import dev.joist.kernel.pass.Tee;
import dev.joist.kernel.row.ColumnSink;
import dev.joist.kernel.row.PartitionBuffers;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.RowBuffer;
import dev.joist.kernel.row.RowTarget;
import dev.joist.kernel.sort.RangeWriter;
import dev.joist.kernel.sort.RowWithId;
import dev.joist.kernel.stats.JoinStats;
import dev.joist.physical.JoinDistribution;
import dev.joist.physical.JoinSpec;
import dev.joist.table.Fragment;
import dev.joist.table.FragmentWriter;
import dev.joist.table.IntermediateSink;
import dev.joist.table.RowSink;
import dev.joist.table.StoredSink;
import java.io.Closeable;
import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IORunnable;
import org.jspecify.annotations.Nullable;

/** All that one task attempt counts and stages for a join. */
public final class TaskOutput implements Closeable {
  private static final int RANGE_WRITES_BETWEEN_CHECKS = 1 << 10;

  private final RunContext run;
  private final JoinSpec spec;
  private final OutputOrder place;
  private final TaskResult result;
  private final JoinStats stats;
  private final Map<OutputKind, SinkWriter> writers = new EnumMap<>(OutputKind.class);
  private final Map<OutputKind, RowBuffer> buffers = new EnumMap<>(OutputKind.class);
  private final MatchWriter consumer;
  private final List<ListOutput> lists;
  private final MatchConsumer matches;
  private RowBatch.@Nullable Sink resultBatches;
  private long rowsReported;
  private long rangeWrites;

  /** Where a task's rows stand among those of the others. */
  public sealed interface OutputOrder {
    /** Returns the number by which its fragments are sorted. */
    long order();

    /**
     * The task's rows directly follow those of the previous task. Every task of the step must open
     * an output, or later ones would never get their turn.
     */
    record InTurn(long order) implements OutputOrder {}

    /** The task's rows may be interleaved with those of tasks that run at the same time. */
    record Free(long order) implements OutputOrder {}
  }

  /** Where the rows of a task go first. */
  public sealed interface Route {
    /** To the sinks of their outputs. */
    record ToSinks() implements Route {}

    /** Likewise, but the result goes straight to the next join of a fusion, and is never stored. */
    record ToNextJoin(IntermediateSink.Decoder next) implements Route {}

    /**
     * To the range of their ids, since they are still to be put in order.
     *
     * @param afterRows is called whenever some have been added
     */
    record ToRanges(PartitionBuffers partitions, IORunnable afterRows) implements Route {}
  }

  /** An output that writes to the sinks, and adds to a result. */
  public TaskOutput(RunContext run, JoinSpec spec, OutputOrder place, TaskResult result) {
    this(run, spec, place, result, new Route.ToSinks());
  }

  public TaskOutput(
      RunContext run, JoinSpec spec, OutputOrder place, TaskResult result, Route route) {
    this.run = run;
    this.spec = spec;
    this.place = place;
    this.result = result;
    PassRole pass = spec.pass();
    stats = statsOf(spec, result);
    rowsReported = stats.outputRows();
    Map<OutputKind, RowTarget> targets = new EnumMap<>(OutputKind.class);
    spec.sinks().forEach((kind, sink) -> targets.put(kind, target(kind, sink, route)));
    consumer = new MatchWriter(spec.templates(), stats, targets, spec.maxOutputRows());
    MatchConsumer emitting = spec.emitter().open(spec.condition(), consumer);
    lists = spec.lists().stream().map(list -> new ListOutput(run, list, spec.condition())).toList();
    for (ListOutput list : lists) {
      emitting = new Tee(emitting, list.consumer());
    }
    matches = pass == null ? emitting : pass.before(emitting, spec.condition(), spec.templates());
    if (resultBatches != null
        && spec.distribution() instanceof JoinDistribution.Broadcast broadcast) {
      consumer.forwardResult(broadcast.side().other(), resultBatches);
    }
    reportRows();
  }

  /** Returns where a task counts for a join, or for one of its passes. */
  public static JoinStats statsOf(JoinSpec spec, TaskResult result) {
    PassRole pass = spec.pass();
    JoinStats ofJoin = result.counters().join(spec.number());
    return pass == null ? ofJoin : ofJoin.pass(pass.index());
  }

  private RowTarget target(OutputKind kind, RowSink sink, Route route) {
    if (route instanceof Route.ToRanges ranges) {
      return new RangeWriter(
          kind, spec.shuffledCondition(), ranges.partitions(), () -> afterRanges(ranges));
    }
    RowBuffer buffer;
    if (kind == OutputKind.RESULT && route instanceof Route.ToNextJoin fused) {
      buffer =
          new RowBuffer(
              rows -> {
                run.checkRunning();
                fused.next().decode(rows);
                reportRows();
              });
      resultBatches = fused.next()::decode;
    } else {
      SinkWriter writer = new SinkWriter(run, open(kind, sink), this::reportRows);
      writers.put(kind, writer);
      RowSink.Intake intake = sink.intake(writer.rows(), stats);
      buffer = intake.rows();
      resultBatches = kind == OutputKind.RESULT ? intake.batches() : resultBatches;
    }
    buffers.put(kind, buffer);
    return sink instanceof StoredSink stored
        ? stored.target(kind, spec.condition(), buffer)
        : buffer;
  }

  private void afterRanges(Route.ToRanges ranges) throws IOException {
    ranges.afterRows().run();
    if (++rangeWrites % RANGE_WRITES_BETWEEN_CHECKS == 0) {
      run.checkRunning();
      reportRows();
    }
  }

  /** Writes a row that another task has counted, and sent to the range of its id. */
  public void write(RowWithId row) throws IOException {
    RowBuffer to = rows(row.kind());
    row.writeRow(to.bytes());
    to.endRow();
  }

  /** Returns where the rows of an output go that have been counted. */
  public RowBuffer rows(OutputKind kind) {
    return requireNonNull(buffers.get(kind));
  }

  private FragmentWriter open(OutputKind kind, RowSink sink) {
    if (sink instanceof StoredSink) {
      return sink.open(run.scratch());
    }
    Optional<FragmentWriter> appender =
        kind == OutputKind.RESULT
            ? run.environment().appendToResult(spec.number(), place)
            : Optional.empty();
    return appender.isPresent() ? appender.get() : sink.open(run.staging());
  }

  /**
   * Reports the new output rows. Once the join's tasks together have passed its row limit, nothing
   * will be published, so they stop writing and only count. If tasks may run twice, their sum is
   * unreliable, and each task applies the limit to its own rows.
   */
  private void reportRows() {
    long rows = stats.outputRows() - rowsReported;
    rowsReported = stats.outputRows();
    if (spec.maxOutputRows() == Long.MAX_VALUE) {
      run.meter().wrote(rows);
    } else if (run.environment().addOutputRows(spec.number(), rows) > spec.maxOutputRows()) {
      consumer.stopWritingResult();
    }
  }

  /**
   * Lets the consumer take left rows that have only columns, if the plan and the writer allow it.
   * Returns whether it does.
   */
  public boolean takeLeftColumns() {
    ColumnSink columns =
        spec.forwardsColumns() ? requireNonNull(writers.get(OutputKind.RESULT)).columns() : null;
    if (columns != null) {
      consumer.forwardColumns(columns);
    }
    return columns != null;
  }

  public MatchConsumer consumer() {
    return matches;
  }

  /** Passes on the last rows, and ends the fragments. Returns the result. */
  public TaskResult finish() throws IOException {
    for (RowBuffer rows : buffers.values()) {
      rows.flush();
    }
    reportRows();
    for (Map.Entry<OutputKind, SinkWriter> writer : writers.entrySet()) {
      Optional<Fragment> fragment = writer.getValue().finish();
      if (fragment.isPresent()) {
        OutputKind kind = writer.getKey();
        result
            .fragments()
            .add(
                spec.number(),
                spec.sinks().get(kind) instanceof StoredSink stored ? stored.filedAs(kind) : kind,
                place.order(),
                fragment.get());
      }
    }
    for (ListOutput list : lists) {
      list.finish(spec.number(), result);
    }
    return result;
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(
        Stream.concat(writers.values().stream(), lists.stream()).toArray(Closeable[]::new));
  }
}
