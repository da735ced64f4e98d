package dev.joist.kernel.sort;

import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.MatchConsumer;
import dev.joist.kernel.join.PartitionJoiner;
import dev.joist.kernel.join.Spill;
import java.io.IOException;
import java.util.function.Supplier;
import org.apache.commons.io.function.IOConsumer;

/**
 * The memory of a task that works in several stages, and where it keeps what does not fit. At any
 * time it may have one sort or join, and four spools.
 */
public record TaskMemory(long maxBytes, Supplier<Spill> spills) {
  /** For rows that are all in memory already. */
  public static final TaskMemory UNLIMITED =
      new TaskMemory(
          Integer.MAX_VALUE * 8L,
          () -> {
            throw new IllegalStateException("One key has too many rows for cogroup");
          });

  public RowSpool newSpool() {
    return new RowSpool(maxBytes / 8, spills);
  }

  /** Sorts the {@link RowWithId}s of a spool, and discards it. */
  public void sort(RowSpool entries, IOConsumer<RowWithId> out) throws IOException {
    try (entries) {
      new RowIdSort(maxBytes / 2, spills).sort(entries.finish(), out);
    }
  }

  public PartitionJoiner open(JoinCondition condition, MatchConsumer out) {
    return condition.algorithm().open(condition, out, maxBytes / 2, spills);
  }
}
