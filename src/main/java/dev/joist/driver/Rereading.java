package dev.joist.driver;

import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.row.RowBatch;
import dev.joist.scan.ScanOperator;
import dev.joist.source.spi.Source;
import dev.joist.table.Boundaries;
import dev.joist.table.FileColumns;
import dev.joist.table.RowReader;
import dev.joist.table.ScanContext;
import dev.joist.table.Split;
import dev.joist.table.audit.BadRows;
import dev.joist.table.audit.InputStats;
import java.io.IOException;
import java.util.List;
import java.util.function.Predicate;

/** Reads a file again in the driver, to make sure of something that a run has suggested. */
final class Rereading {
  private Rereading() {}

  private record Counted(InputStats stats) implements BadRows {
    @Override
    public boolean setsAside() {
      return true;
    }

    @Override
    public void reject(BadRow row) {
      stats.countReject(row.location());
    }
  }

  /**
   * Passes on the good rows of a file for as long as {@code goOn} accepts the counts so far, and
   * returns the counts.
   */
  static InputStats read(
      int input,
      Source.Part file,
      RowLayout layout,
      FileColumns columns,
      RowBatch.Sink rows,
      Predicate<InputStats> goOn)
      throws IOException {
    InputStats stats = new InputStats();
    ScanContext context =
        new ScanContext(
            input,
            0,
            columns,
            new Boundaries.Surveyed(List.of()),
            stats,
            new Counted(stats),
            read -> {});
    for (Split whole : file.splits(Long.MAX_VALUE)) {
      try (RowReader reader = new ScanOperator(whole, layout, context)) {
        for (boolean more = true; more && goOn.test(stats); ) {
          more = reader.read(rows);
        }
      }
    }
    return stats;
  }
}
