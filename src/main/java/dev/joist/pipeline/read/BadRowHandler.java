package dev.joist.pipeline.read;

import dev.joist.kernel.row.BadValueException;
import dev.joist.kernel.stats.RowAddress;
import dev.joist.pipeline.task.RunContext;
import dev.joist.pipeline.task.SinkWriter;
import dev.joist.table.Fragment;
import dev.joist.table.audit.BadRows;
import dev.joist.table.audit.DataFault;
import dev.joist.table.audit.DataFaultException;
import dev.joist.table.audit.InputStats;
import dev.joist.table.audit.RowLocation;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Applies a run's policy to the bad rows of one task attempt. */
final class BadRowHandler implements BadRows, Closeable {
  private final RunContext run;
  private final InputStats stats;
  private @Nullable SinkWriter writer;

  BadRowHandler(RunContext run, InputStats stats) {
    this.run = run;
    this.stats = stats;
  }

  @Override
  public boolean setsAside() {
    return !(run.badRows() instanceof RunContext.BadRowPolicy.Stop);
  }

  @Override
  public boolean showsWayOut() {
    return !setsAside()
        || (run.badRows() instanceof RunContext.BadRowPolicy.Count
            && stats.rejected() < InputStats.MAX_EXAMPLES);
  }

  @Override
  public Map<RowAddress, BadValueException> foundEarlier() {
    return run.badRows() instanceof RunContext.BadRowPolicy.SetAside rejects
        ? rejects.foundEarlier()
        : Map.of();
  }

  @Override
  public void reject(BadRow row) throws IOException {
    RowLocation location = row.location().followedBy(": " + row.reason());
    if (run.badRows() instanceof RunContext.BadRowPolicy.Count) {
      stats.countReject(location.followedBy(". " + row.wayOut()));
      return;
    }
    if (!(run.badRows() instanceof RunContext.BadRowPolicy.SetAside rejects)) {
      throw new DataFaultException(location.followedBy(". " + row.wayOut()));
    }
    stats.countReject(location);
    if (stats.rejected() > rejects.maxRows()) {
      throw new DataFaultException(new DataFault(DataFault.Kind.TOO_MANY_REJECTS, location));
    }
    if (writer == null) {
      writer = new SinkWriter(run, rejects.sink().open(run.staging()), () -> {});
    }
    List<String> values =
        List.of(
            run.inputNames().get(location.input()),
            row.file(),
            Long.toString(location.line()),
            row.reason(),
            row.source().get());
    rejects.sink().cells().writeRow(values, writer.rows().bytes());
    writer.rows().endRow();
  }

  /** Returns the rows that were set aside, if any. */
  Optional<Fragment> finish() throws IOException {
    return writer == null ? Optional.empty() : writer.finish();
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(writer);
  }
}
