package dev.joist.kernel.join;

import dev.joist.kernel.row.Slice;
import java.io.IOException;
import java.util.List;

/** Joins one partition after another, in bounded memory. For one thread. */
public interface PartitionJoiner {
  /** Hands on the pairs, and completes every row exactly once. Slices are in file order. */
  void join(List<Slice> left, List<Slice> right) throws IOException;
}
