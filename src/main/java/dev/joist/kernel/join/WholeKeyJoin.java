package dev.joist.kernel.join;

import dev.joist.kernel.row.Slice;
import java.io.IOException;
import java.util.List;

/**
 * Matches rows where a row's partners depend on the other rows of its key. Slices are in file
 * order.
 */
public interface WholeKeyJoin {
  /**
   * Joins a partition that fits in memory. The left's rows are completed in order, and then the
   * right's.
   */
  void join(List<Slice> left, List<Slice> right) throws IOException;

  /** Joins rows that all have one key, however many they are. */
  void joinOneKey(List<Slice> left, List<Slice> right) throws IOException;
}
