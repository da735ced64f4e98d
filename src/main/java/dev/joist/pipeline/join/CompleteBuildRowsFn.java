package dev.joist.pipeline.join;

import dev.joist.kernel.join.BuildSide;
import dev.joist.kernel.join.JoinMatcher;
import dev.joist.kernel.join.MatchConsumer;
import dev.joist.kernel.parallel.ParallelMap;
import dev.joist.pipeline.task.LazySerialized;
import dev.joist.pipeline.task.TaskOutput;
import dev.joist.pipeline.task.TaskResult;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.commons.io.function.IOConsumer;

/**
 * The last step of a broadcast: it adds up the match counts of all bundles, and completes the build
 * rows. No other task of the join is running, so it may use their threads.
 */
final class CompleteBuildRowsFn extends DoFn<TaskResult, TaskResult> {
  private static final long serialVersionUID = 1L;

  private final LazySerialized<BroadcastTables> lazyTables;

  private record Completed(TaskResult result, List<JoinMatcher> probed) {}

  CompleteBuildRowsFn(BroadcastTables tables) {
    lazyTables = new LazySerialized<>(BroadcastTables.class, tables);
  }

  @ProcessElement
  public void process(ProcessContext context) throws IOException {
    BroadcastTables tables = lazyTables.get();
    TaskResult result = new TaskResult().add(context.element());
    int probeTasks = result.probes().takeTasks();
    tables.addReadResults(context, result);
    boolean whole = result.fault().isEmpty() && !result.hasSkippedWork();
    List<BuildSide> sides = whole ? tables.buildSides(context, result) : null;
    if (sides != null) {
      completeAll(tables, sides, probeTasks, result);
    }
    tables.release();
    context.output(result);
  }

  /** Completes each build side in turn, since its own rows probe the joins that follow. */
  private static void completeAll(
      BroadcastTables tables, List<BuildSide> sides, int probeTasks, TaskResult result)
      throws IOException {
    List<JoinMatcher> sums = BroadcastTables.newMatchers(sides);
    tables.loadCounts(result, sums);
    int threads = tables.run().environment().idleThreads();
    int turns = probeTasks;
    for (int index = 0; index < sides.size(); index++) {
      int join = index;
      int firstTurn = turns;
      List<IOConsumer<MatchConsumer>> parts = sums.get(join).completion(threads);
      turns += parts.size();
      Completed[] all = new Completed[parts.size()];
      ParallelMap.forEachPart(
          parts.size(),
          threads,
          part -> {
            List<JoinMatcher> probed = new ArrayList<>(sums.subList(0, join + 1));
            probed.addAll(BroadcastTables.newMatchers(sides.subList(join + 1, sides.size())));
            TaskResult own = new TaskResult();
            TaskOutput.OutputOrder place = new TaskOutput.OutputOrder.InTurn(firstTurn + part);
            try (FusedJoins joins = new FusedJoins(tables, probed, place, own)) {
              parts.get(part).accept(joins.consumer(join));
              joins.finish();
            }
            all[part] = new Completed(own, probed);
          });
      for (Completed part : all) {
        result.add(part.result());
        for (int later = join + 1; later < sides.size(); later++) {
          sums.get(later).addFindings(part.probed().get(later).findings());
        }
      }
    }
  }
}
