package dev.joist.physical;

import dev.joist.source.spi.Source;
import dev.joist.storage.Location;
import dev.joist.table.FileColumns;
import dev.joist.table.Fragment;
import dev.joist.table.IntermediateSink;
import dev.joist.table.Split;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows that one call of a {@code DoFn} reads: neighbouring splits of one side of a join.
 *
 * @param origin whose rows they are
 * @param number its number among the tasks of that side, which are in the order of their rows
 * @param share the fraction of that side that it reads
 * @param range its place among those tasks
 * @param splits its splits, in order
 */
public record ScanTask(Origin origin, int number, double share, Range range, List<FileSplit> splits)
    implements Serializable {

  /** A tiny split size gives no more tasks than this, as each has a fixed cost. */
  private static final int MAX_TASKS_ASKED_FOR = 128;

  /** Small files cost by their number, in the time to open them and the memory to name them. */
  private static final int MAX_SPLITS = 1_000;

  /** The units of a range, for a task of the mean size. */
  private static final int MEAN_UNITS = 16;

  /** A stretch of so many units. It is never empty, and about as long as its task is large. */
  public record Range(long from, long to, long units) implements Serializable {}

  /** Whose rows a task reads. */
  public sealed interface Origin extends Serializable {
    /** Those of the job's input of this number. */
    record OfInput(int number) implements Origin {}

    /** Those that the join before gave. */
    record EarlierResult() implements Origin {}
  }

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
    long leastBytes = Math.min(usualBytes, input.size().dataBytes() / MAX_TASKS_ASKED_FOR);
    long taskBytes = askedBytes == null ? usualBytes : Math.max(askedBytes, leastBytes);
    List<FileSplit> splits = new ArrayList<>();
    for (int file = 0; file < input.parts().size(); file++) {
      Source.Part planned = input.parts().get(file);
      int index = 0;
      for (Split split : planned.splits(taskBytes)) {
        splits.add(new FileSplit(file, index++, planned.columns(), split));
      }
    }
    return pack(new Origin.OfInput(number), splits, taskBytes);
  }

  /** Packs the fragments of a join's result into tasks. There is always at least one. */
  public static List<ScanTask> ofResult(
      IntermediateSink result,
      Location folder,
      List<Fragment> fragments,
      int enoughTasks,
      long maxTaskBytes)
      throws IOException {
    long bytes = fragments.stream().mapToLong(fragment -> fragment.blob().lengthBytes()).sum();
    long taskBytes = Math.min(bytes / enoughTasks + 1, maxTaskBytes);
    List<FileSplit> splits = new ArrayList<>();
    for (int file = 0; file < fragments.size(); file++) {
      for (Split split : result.splits(folder, fragments.get(file), taskBytes)) {
        splits.add(new FileSplit(file, 0, FileColumns.NONE, split));
      }
    }
    return pack(new Origin.EarlierResult(), splits, taskBytes);
  }

  private static List<ScanTask> pack(Origin origin, List<FileSplit> splits, long taskBytes) {
    double totalBytes = Math.max(1, dataBytes(splits));
    List<List<FileSplit>> packs = new ArrayList<>();
    int from = 0;
    do {
      int to = from;
      long bytes = 0;
      while (to < splits.size() && bytes < taskBytes && to - from < MAX_SPLITS) {
        bytes += splits.get(to++).split().dataBytes();
      }
      packs.add(List.copyOf(splits.subList(from, to)));
      from = to;
    } while (from < splits.size());
    long[] starts = new long[packs.size() + 1];
    for (int i = 0; i < packs.size(); i++) {
      starts[i + 1] =
          starts[i] + 1 + (long) (dataBytes(packs.get(i)) / totalBytes * MEAN_UNITS * packs.size());
    }
    List<ScanTask> tasks = new ArrayList<>();
    for (int i = 0; i < packs.size(); i++) {
      Range range = new Range(starts[i], starts[i + 1], starts[packs.size()]);
      tasks.add(new ScanTask(origin, i, dataBytes(packs.get(i)) / totalBytes, range, packs.get(i)));
    }
    return tasks;
  }

  private static long dataBytes(List<FileSplit> splits) {
    return splits.stream().mapToLong(part -> part.split().dataBytes()).sum();
  }

  public long dataBytes() {
    return dataBytes(splits);
  }

  public long diskBytes() {
    return splits.stream().mapToLong(part -> part.split().diskBytes()).sum();
  }

  /** Returns the splits that must be summarized before any task of this side reads. */
  public List<FileSplit> splitsToSummarize() {
    return splits.stream().filter(part -> part.split().needsSummary()).toList();
  }
}
