package dev.joist.pipeline.join;

import dev.joist.kernel.join.BuildSide;
import dev.joist.kernel.join.JoinMatcher;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Slice;
import dev.joist.physical.JoinDistribution;
import dev.joist.physical.JoinSpec;
import dev.joist.pipeline.shuffle.ShuffleElement;
import dev.joist.pipeline.task.RunContext;
import dev.joist.pipeline.task.TaskResult;
import dev.joist.storage.blob.Blob;
import dev.joist.storage.blob.BlobReader;
import dev.joist.storage.blob.BlobWriter;
import dev.joist.storage.blob.Frames;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollectionView;
import org.jspecify.annotations.Nullable;

/**
 * The build sides of the broadcast joins of one fusion, and how its tasks load them.
 *
 * @param run the run
 * @param tables one for each join, in order
 */
record BroadcastTables(RunContext run, List<Table> tables) implements Serializable {
  /** One join, and the side input that has the blocks of its build side. */
  record Table(JoinSpec join, PCollectionView<Iterable<KV<Integer, ShuffleElement>>> blocks)
      implements Serializable {
    JoinDistribution.Broadcast broadcast() {
      return (JoinDistribution.Broadcast) join.distribution();
    }

    List<ShuffleElement> elements(DoFn<?, ?>.ProcessContext context) {
      List<ShuffleElement> elements = new ArrayList<>();
      context.sideInput(blocks).forEach(block -> elements.add(block.getValue()));
      return elements;
    }
  }

  List<PCollectionView<?>> views() {
    return tables.stream().<PCollectionView<?>>map(Table::blocks).toList();
  }

  /** Returns null, and says so in the result, if a build side does not fit in memory. */
  @Nullable List<BuildSide> buildSides(DoFn<?, ?>.ProcessContext context, TaskResult result)
      throws IOException {
    long spareBytes = run.workers().maxSharedTableBytes();
    for (Table table : tables) {
      spareBytes -= table.broadcast().tableBytes();
    }
    List<BuildSide> sides = new ArrayList<>();
    for (Table table : tables) {
      // Fused tables that do not fit together may fit one at a time, so a new plan is worth trying
      // even if the user asked for a broadcast.
      boolean mayGiveUp =
          table.broadcast().ifTooLarge() == JoinDistribution.IfTooLarge.SHUFFLE
              || tables.size() > 1;
      long maxBytes =
          mayGiveUp ? table.broadcast().tableBytes() + spareBytes / tables.size() : Long.MAX_VALUE;
      Optional<BuildSide> built =
          run.environment()
              .shared()
              .get(table.join().number(), BuildSide.class, () -> load(table, maxBytes, context));
      if (built.isEmpty()) {
        result.replan().addOversizedTable(table.join().number());
        return null;
      }
      sides.add(built.get());
    }
    return sides;
  }

  static List<JoinMatcher> newMatchers(List<BuildSide> sides) {
    return sides.stream().map(BuildSide::newMatcher).toList();
  }

  /**
   * Returns a table, or nothing if it does not fit.
   *
   * @param maxBytes its share of memory. With {@link Long#MAX_VALUE}, a full heap fails the task.
   */
  private Optional<BuildSide> load(Table of, long maxBytes, DoFn<?, ?>.ProcessContext context)
      throws IOException {
    try (BlobReader reader = new BlobReader(run.scratch())) {
      BuildSide table = of.join().condition().newBuildSide(of.broadcast().side());
      List<Slice> rows = new Frames(reader, ShuffleElement.blocks(of.elements(context))).next();
      return table.tryLoad(rows, maxBytes, run.environment().idleThreads())
          ? Optional.of(table)
          : Optional.empty();
    } catch (OutOfMemoryError full) {
      // The program that calls Joist may hold more of the heap than the limit allows for. What
      // failed was one of the table's few large arrays, and they are all garbage now.
      if (maxBytes < Long.MAX_VALUE) {
        return Optional.empty();
      }
      throw full;
    }
  }

  /** Adds what became of the build sides' records as they were read. */
  void addReadResults(DoFn<?, ?>.ProcessContext context, TaskResult sum) {
    tables.forEach(table -> ShuffleElement.addResults(table.elements(context), sum));
  }

  /** Returns a result that holds only what these matchers have counted. */
  TaskResult storeCounts(List<JoinMatcher> matchers) throws IOException {
    TaskResult result = new TaskResult();
    for (int i = 0; i < tables.size(); i++) {
      Blob counts = BlobWriter.store(run.scratch(), matchers.get(i).findings());
      result.probes().addOfBroadcast(tables.get(i).join().number(), counts);
    }
    return result;
  }

  /** Moves the counts of all bundles from a result into these matchers. */
  void loadCounts(TaskResult result, List<JoinMatcher> matchers) throws IOException {
    Bytes buffer = new Bytes();
    try (BlobReader reader = new BlobReader(run.scratch())) {
      for (int i = 0; i < tables.size(); i++) {
        for (Blob counts : result.probes().takeOfBroadcast(tables.get(i).join().number())) {
          matchers.get(i).addFindings(reader.readWhole(counts, buffer));
        }
      }
    }
  }

  void release() {
    tables.forEach(
        table -> run.environment().shared().release(table.join().number(), BuildSide.class));
  }
}
