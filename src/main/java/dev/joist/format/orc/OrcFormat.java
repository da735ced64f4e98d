package dev.joist.format.orc;

import dev.joist.job.Input;
import dev.joist.table.OptionalLibrary;
import dev.joist.table.ReadOnlyFormat;
import dev.joist.table.ReadOptions;
import dev.joist.table.TableOpener;
import dev.joist.table.Trait;
import java.util.Set;

/** Apache ORC. */
public final class OrcFormat implements ReadOnlyFormat {
  private static final String LIBRARIES =
      "org.apache.orc:orc-core:nohive, orc-format:nohive, org.apache.hadoop:hadoop-client-api and hadoop-client-runtime, and for LZ4 at.yawk.lz4:lz4-java,";

  @Override
  public TableOpener newOpener(ReadOptions options) {
    return (head, readers) ->
        OptionalLibrary.use("An ORC file", LIBRARIES, () -> OrcTable.open(head, options));
  }

  @Override
  public Set<Trait> traits(Input options) {
    return Set.of(Trait.COLUMNS_IN_FOLDERS);
  }
}
