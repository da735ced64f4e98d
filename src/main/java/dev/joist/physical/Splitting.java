package dev.joist.physical;

import dev.joist.source.spi.Source;
import dev.joist.table.Split;
import java.util.List;

/** How a file is cut into splits, for tasks of a given size. */
public enum Splitting {
  ONE_FOR_EACH_TASK,
  /** Values are sampled where splits begin, and a sorted file needs many such places. */
  FOR_SAMPLING,
  /** Even a compressed file is cut: see {@link Split#sharedAmong}. */
  SHARED;

  private static final int SAMPLED_SPLITS_PER_TASK = 16;
  private static final long MIN_SAMPLED_BYTES = 2 << 20;

  List<Split> of(Source.Part file, long taskBytes) {
    return switch (this) {
      case ONE_FOR_EACH_TASK -> file.splits(taskBytes);
      case FOR_SAMPLING ->
          file.splits(
              Math.max(
                  taskBytes / SAMPLED_SPLITS_PER_TASK, Math.min(taskBytes, MIN_SAMPLED_BYTES)));
      case SHARED ->
          file.splits(taskBytes).stream()
              .flatMap(split -> split.sharedAmong(taskBytes).stream())
              .toList();
    };
  }
}
