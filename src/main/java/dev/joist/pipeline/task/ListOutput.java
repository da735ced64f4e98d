package dev.joist.pipeline.task;

import dev.joist.kernel.join.Emitter;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.MatchConsumer;
import dev.joist.kernel.join.MatchWriter;
import dev.joist.kernel.join.OutputKind;
import dev.joist.kernel.row.RowTarget;
import dev.joist.kernel.stats.JoinStats;
import dev.joist.physical.ListSpec;
import java.io.Closeable;
import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** The rows that one task attempt stages for a report to list. */
final class ListOutput implements Closeable {
  private final ListSpec list;
  private final SinkWriter writer;
  private final JoinStats counts = new JoinStats();
  private final MatchConsumer consumer;

  ListOutput(RunContext run, ListSpec list, JoinCondition condition) {
    this.list = list;
    writer = new SinkWriter(run, list.sink().open(run.staging()), () -> {});
    Map<OutputKind, RowTarget> targets = new EnumMap<>(OutputKind.class);
    for (OutputKind kind :
        List.of(OutputKind.RESULT, OutputKind.LEFT_UNMATCHED, OutputKind.RIGHT_UNMATCHED)) {
      targets.put(kind, list.sink().target(kind, condition, writer.rows()));
    }
    MatchWriter rows = new MatchWriter(list.templates(), counts, targets, list.maxMatchedRows());
    Emitter diff = list.diff();
    consumer = diff == null ? rows : diff.open(condition, rows);
  }

  MatchConsumer consumer() {
    return consumer;
  }

  /** Ends the fragment, and adds it to a result. */
  void finish(int join, TaskResult result) throws IOException {
    result.counters().join(join).countListed(list.diff() == null ? counts.outputRows() : 0);
    writer
        .finish()
        .ifPresent(
            fragment ->
                result.fragments().add(join, list.sink().filedAs(OutputKind.RESULT), 0, fragment));
  }

  @Override
  public void close() throws IOException {
    writer.close();
  }
}
