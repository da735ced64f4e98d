package dev.joist.pipeline.shuffle;

import dev.joist.job.Side;
import dev.joist.pipeline.task.HotBuildSide;
import dev.joist.pipeline.task.TaskResult;
import dev.joist.storage.blob.Blob;
import dev.joist.storage.blob.Frames;
import dev.joist.storage.blob.StoredRows;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.transforms.join.CoGbkResult;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.TupleTag;
import org.jspecify.annotations.Nullable;

/**
 * What a read step emits: rows or, under a reserved key, its result. They share one output, since
 * Spark caches all that a step with two outputs emits.
 */
public sealed interface ShuffleElement extends Serializable {
  /** The group that results travel in. */
  int RESULTS_GROUP = -1;

  /** The group in which all {@link Edge}s meet. */
  int EDGES_GROUP = -2;

  TupleTag<ShuffleElement> LEFT = new TupleTag<>("left");
  TupleTag<ShuffleElement> RIGHT = new TupleTag<>("right");

  Coder<ShuffleElement> CODER = new ShuffleElementCoder();
  Coder<KV<Integer, ShuffleElement>> GROUPED_CODER = KvCoder.of(VarIntCoder.of(), CODER);

  /**
   * A block: one {@link Frames frame} for each partition of its group. Under cogroup, one row.
   *
   * @param order its place in the order of its side's rows
   * @param runBytes the total bytes of the blocks that its task flushed together with this one,
   *     over all groups
   */
  record Rows(long order, Blob blob, long runBytes) implements ShuffleElement {
    public static long order(int task, long sequence) {
      return (long) task << 40 | sequence;
    }
  }

  record Done(TaskResult result) implements ShuffleElement {
    public KV<Integer, ShuffleElement> grouped() {
      return KV.of(RESULTS_GROUP, this);
    }
  }

  /**
   * The hashes of one task's keys, end to end.
   *
   * @param whole false if the task gave up
   */
  record KeyHashes(Blob hashes, boolean whole) implements ShuffleElement {}

  /**
   * Some of the larger side of a hot partition, for a task of its own.
   *
   * @param number its number among the shares of its partition
   */
  record Share(HotBuildSide build, int number, List<StoredRows> probe) implements ShuffleElement {}

  /** A block of one side's rows from the edges of ranges of values. It has one frame. */
  record Edge(Side side, Rows rows) implements ShuffleElement {}

  /**
   * Some left rows of a join by likeness.
   *
   * @param work the blocks of both sides, and their survey
   * @param from the number of the first row
   * @param to that of the row after the last
   * @param verdicts theirs, once they are judged
   */
  record Searched(Blob work, int from, int to, @Nullable Blob verdicts) implements ShuffleElement {}

  /** How many groups, among the rows of one task, begin in the ranges of ids before its own. */
  record GroupsBefore(long count) implements ShuffleElement {}

  /** The blocks among these, in the order of their rows: runners keep no order. */
  static List<Blob> blocks(Iterable<ShuffleElement> elements) {
    return rows(elements).stream().map(Rows::blob).toList();
  }

  static List<Rows> rows(Iterable<ShuffleElement> elements) {
    List<Rows> blocks = new ArrayList<>();
    for (ShuffleElement element : elements) {
      if (element instanceof Rows rows) {
        blocks.add(rows);
      }
    }
    return blocks.stream().sorted(Comparator.comparingLong(Rows::order)).toList();
  }

  /** Adds the results among these to another. */
  static TaskResult addResults(Iterable<ShuffleElement> elements, TaskResult sum) {
    for (ShuffleElement element : elements) {
      if (element instanceof Done done) {
        sum.add(done.result());
      }
    }
    return sum;
  }

  /** Returns the sum of both sides' results, from the group that is reserved for them. */
  static TaskResult sumResults(CoGbkResult grouped) {
    return addResults(grouped.getAll(RIGHT), addResults(grouped.getAll(LEFT), new TaskResult()));
  }
}
