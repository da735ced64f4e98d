package dev.joist.pipeline.task;

import java.io.Serializable;

/**
 * How much work a shuffle made, and how evenly it fell.
 *
 * @param bytes those of its blocks
 * @param tasks those that joined rows
 * @param rows the rows that they joined
 * @param mostRows those of the largest task
 */
public record ShuffleLoad(long bytes, long tasks, long rows, long mostRows)
    implements Serializable {
  public static ShuffleLoad ofBlocks(long bytes) {
    return new ShuffleLoad(bytes, 0, 0, 0);
  }

  public static ShuffleLoad ofTask(long rows) {
    return new ShuffleLoad(0, Math.min(1, rows), rows, rows);
  }

  ShuffleLoad plus(ShuffleLoad other) {
    return new ShuffleLoad(
        bytes + other.bytes,
        tasks + other.tasks,
        rows + other.rows,
        Math.max(mostRows, other.mostRows));
  }

  public long meanRows() {
    return rows / Math.max(1, tasks);
  }
}
