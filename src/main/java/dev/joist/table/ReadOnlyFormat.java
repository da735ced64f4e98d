package dev.joist.table;

import dev.joist.job.Output;

/**
 * A format that only inputs may have. An output that asks for one is refused before it is planned.
 */
public interface ReadOnlyFormat extends TableFormat {
  @Override
  default TableSink sink(TableSchema schema, Output options, OutputLayout layout) {
    throw new IllegalStateException("This format is never written");
  }
}
