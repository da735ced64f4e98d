package dev.joist.table;

import dev.joist.job.Input;
import dev.joist.job.Output;
import java.util.Set;

/** A kind of file that holds a table. It has no state, and is used on the driver alone. */
public interface TableFormat {
  /** Returns an opener for the files of one input. Refuses options that cannot work. */
  TableOpener newOpener(ReadOptions options);

  /** Returns what holds of its files, when they are read with these options. */
  Set<Trait> traits(Input options);

  TableSink sink(TableSchema schema, Output options, OutputLayout layout);
}
