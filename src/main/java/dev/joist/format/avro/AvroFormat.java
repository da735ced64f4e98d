package dev.joist.format.avro;

import dev.joist.job.Input;
import dev.joist.table.OptionalLibrary;
import dev.joist.table.ReadOnlyFormat;
import dev.joist.table.ReadOptions;
import dev.joist.table.TableOpener;
import dev.joist.table.Trait;
import java.util.Set;

/** Apache Avro's container files. */
public final class AvroFormat implements ReadOnlyFormat {
  @Override
  public TableOpener newOpener(ReadOptions options) {
    return (head, readers) ->
        OptionalLibrary.use(
            "An Avro file", "org.apache.avro:avro", () -> AvroFile.open(head, options));
  }

  @Override
  public Set<Trait> traits(Input options) {
    return Set.of(Trait.COLUMNS_IN_FOLDERS);
  }
}
