package dev.joist.output;

import dev.joist.commit.Destination;
import dev.joist.table.RowSink;
import dev.joist.table.TableSink;
import dev.joist.table.partition.PartitionedSink;
import java.util.Optional;

/**
 * Rows that will be published.
 *
 * @param destination where they go
 * @param sink how each file is written
 * @param partitioned how rows are sorted into folders first, if they are
 */
public record OutputPlan(
    Destination destination, TableSink sink, Optional<PartitionedSink> partitioned) {
  /** Returns what tasks write to. */
  public RowSink rowSink() {
    return partitioned.isPresent() ? partitioned.get() : sink;
  }
}
