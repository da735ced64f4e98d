package dev.joist.physical;

import dev.joist.source.spi.Source;
import dev.joist.storage.Location;
import dev.joist.table.FileColumns;
import dev.joist.table.Fragment;
import dev.joist.table.Split;
import dev.joist.table.StoredSink;
import dev.joist.table.StoredSplit;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The rows that one call of a {@code DoFn} reads: neighbouring splits of one side of a join.
 *
 * @param number its number among the tasks of that side, which are in the order of their rows
 * @param share the fraction of that side that it reads
 * @param range its place among those tasks
 * @param work its splits
 */
public record ScanTask(int number, double share, Range range, Work work) implements Serializable {
  /** A tiny split size gives no more tasks than this, as each has a fixed cost. */
  private static final int MAX_TASKS_ASKED_FOR = 128;

  /** Small files cost by their number, in the time to open them and the memory to name them. */
  private static final int MAX_SPLITS = 1_000;

  /** The units of a range, for a task of the mean size. */
  private static final int MEAN_UNITS = 16;

  /**
   * A task's interval on a scale of {@code units} that all the tasks of its side share. The
   * interval is never empty, and its length follows the task's size. The ids of the task's rows are
   * drawn from it.
   */
  public record Range(long from, long to, long units) implements Serializable {}

  /** The splits of one task, in order. */
  public sealed interface Work extends Serializable {}

  /** Splits of the job's input of this number. */
  public record OfInput(int input, List<FileSplit> splits) implements Work {}

  /** Rows that an earlier join stored. */
  public record OfStored(List<StoredSplit> splits) implements Work {}

  /**
   * A split, and its place.
   *
   * @param file the number of its file
   * @param index its number in that file
   * @param columns where each of an input's columns stands in that file
   * @param split the split
   */
  public record FileSplit(int file, int index, FileColumns columns, Split split)
      implements Serializable {}

  /**
   * Cuts an input into tasks of about one size. There is always at least one.
   *
   * @param askedBytes the size that the user gave, if any, in place of the usual one
   */
  public static List<ScanTask> ofInput(
      int number, Source input, long usualBytes, @Nullable Long askedBytes) {
    return ofInput(number, input, usualBytes, askedBytes, Splitting.ONE_FOR_EACH_TASK);
  }

  /** Likewise, with another way to cut its files. */
  public static List<ScanTask> ofInput(
      int number, Source input, long usualBytes, @Nullable Long askedBytes, Splitting splitting) {
    long leastBytes = Math.min(usualBytes, input.size().dataBytes() / MAX_TASKS_ASKED_FOR);
    long taskBytes = askedBytes == null ? usualBytes : Math.max(askedBytes, leastBytes);

    List<FileSplit> splits = new ArrayList<>();
    int file = 0;
    for (Source.Part part : input.parts()) {
      int index = 0;
      for (Split split : splitting.of(part, taskBytes)) {
        splits.add(new FileSplit(file, index++, part.columns(), split));
      }
      file++;
    }
    return pack(
        splits, part -> part.split().dataBytes(), taskBytes, some -> new OfInput(number, some));
  }

  /** Packs the fragments that a join stored into tasks. There is always at least one. */
  public static List<ScanTask> ofResult(
      StoredSink result,
      Location folder,
      List<Fragment> fragments,
      int enoughTasks,
      long maxTaskBytes)
      throws IOException {
    long bytes = fragments.stream().mapToLong(fragment -> fragment.blob().lengthBytes()).sum();
    long taskBytes = Math.min(bytes / enoughTasks + 1, maxTaskBytes);
    List<StoredSplit> splits = new ArrayList<>();
    for (Fragment fragment : fragments) {
      splits.addAll(result.splits(folder, fragment, taskBytes));
    }
    return pack(splits, StoredSplit::dataBytes, taskBytes, OfStored::new);
  }

  private static <T> List<ScanTask> pack(
      List<T> splits, ToLongFunction<T> size, long taskBytes, Function<List<T>, Work> work) {
    double totalBytes = Math.max(1, splits.stream().mapToLong(size).sum());
    List<List<T>> packs = new ArrayList<>();
    int from = 0;
    do {
      int to = from;
      long bytes = 0;
      while (to < splits.size() && bytes < taskBytes && to - from < MAX_SPLITS) {
        bytes += size.applyAsLong(splits.get(to++));
      }
      packs.add(List.copyOf(splits.subList(from, to)));
      from = to;
    } while (from < splits.size());
    double[] shares = new double[packs.size()];
    long[] starts = new long[packs.size() + 1];
    for (int i = 0; i < packs.size(); i++) {
      shares[i] = packs.get(i).stream().mapToLong(size).sum() / totalBytes;
      starts[i + 1] = starts[i] + 1 + (long) (shares[i] * MEAN_UNITS * packs.size());
    }
    List<ScanTask> tasks = new ArrayList<>();
    for (int i = 0; i < packs.size(); i++) {
      tasks.add(
          new ScanTask(
              i,
              shares[i],
              new Range(starts[i], starts[i + 1], starts[packs.size()]),
              work.apply(packs.get(i))));
    }
    return tasks;
  }

  /** Returns the splits that it reads of an input, if any. */
  public List<FileSplit> splits() {
    return work instanceof OfInput input ? input.splits() : List.of();
  }

  /** Returns the data that it reads of an input. */
  public long dataBytes() {
    return splits().stream().mapToLong(part -> part.split().dataBytes()).sum();
  }

  /** Returns the bytes that it fetches of an input. */
  public long diskBytes() {
    return splits().stream().mapToLong(part -> part.split().diskBytes()).sum();
  }

  /** Returns the splits that must be summarized before any task of this side reads. */
  public List<FileSplit> splitsToSummarize() {
    return splits().stream().filter(part -> part.split().needsSummary()).toList();
  }
}
