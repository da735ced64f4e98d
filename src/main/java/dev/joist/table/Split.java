package dev.joist.table;

import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.function.ToLongFunction;

/** A part of a table that one task can read. It travels to the workers, and may be read again. */
public interface Split extends Serializable {
  /** Returns its share of {@link SizeEstimate#dataBytes}. */
  long dataBytes();

  /** Returns the bytes that reading it fetches, for progress. */
  long diskBytes();

  /** Returns whether later splits of its file need its summary, if boundaries are surveyed. */
  default boolean needsSummary() {
    return false;
  }

  /**
   * Scans it, in a pass before any split of its input is read. Only if it {@link #needsSummary}.
   *
   * @param progress told of the bytes fetched
   */
  default SplitSummary summarize(LongConsumer progress) throws IOException {
    throw new IllegalStateException("This split needs no summary");
  }

  /**
   * Returns it cut further, if it is a file that must be read from its start. That is only for a
   * single pass of tasks that guess their boundaries, and that start in their order.
   */
  default List<Split> sharedAmong(long targetBytes) {
    return List.of(this);
  }

  BatchReader open(ColumnRequest request, ScanContext context) throws IOException;

  /**
   * Packs consecutive pieces of a file into runs. Each run ends as soon as it reaches the target
   * size, and the last may be smaller.
   */
  static <T> List<List<T>> pack(List<T> pieces, ToLongFunction<T> size, long targetBytes) {
    List<List<T>> runs = new ArrayList<>();
    int from = 0;
    long bytes = 0;
    for (int to = 1; to <= pieces.size(); to++) {
      bytes += size.applyAsLong(pieces.get(to - 1));
      if (bytes >= targetBytes || to == pieces.size()) {
        runs.add(List.copyOf(pieces.subList(from, to)));
        from = to;
        bytes = 0;
      }
    }
    return runs;
  }
}
