package dev.joist.table;

import dev.joist.kernel.row.Fields;
import dev.joist.table.audit.BadRows;
import dev.joist.table.audit.InputStats;
import dev.joist.table.audit.RowLocation;
import java.util.function.LongConsumer;

/**
 * What the reader of one split is given.
 *
 * @param input the number of its input, which is the {@link Fields#origin} of its values
 * @param file the number of its file in that input
 * @param columns where the file has its input's columns
 * @param boundaries how to find the first record
 * @param stats where it counts every record, other than bad rows
 * @param badRows where it hands bad rows
 * @param progress told of the bytes fetched
 */
public record ScanContext(
    int input,
    int file,
    FileColumns columns,
    Boundaries boundaries,
    InputStats stats,
    BadRows badRows,
    LongConsumer progress) {

  /** Returns a place in this file, with what to say of it. */
  public RowLocation at(long line, String text) {
    return new RowLocation(input, file, line, text);
  }
}
