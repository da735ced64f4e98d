package dev.joist.compute;

import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.row.RowBuffer;
import dev.joist.kernel.row.RowTemplate;
import dev.joist.kernel.stats.JoinStats;
import dev.joist.storage.Location;
import dev.joist.table.FragmentWriter;
import dev.joist.table.FrameWriter;
import dev.joist.table.RecordSink;
import dev.joist.table.RowSink;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Computes and filters the rows of a result on their way to its output. The join writes them as
 * records, as it would for a later join.
 *
 * @param cells those of a record: the columns that are only copied, already in the output's format,
 *     and the operands
 * @param output where the rows go, or null if they are only counted
 */
public record ComputedSink(
    ResultProgram result, List<RowLayout.Cell> cells, @Nullable Output output)
    implements RecordSink {
  /**
   * How a row is written.
   *
   * @param template takes the record as its left row, and the computed columns as its right
   * @param computed how those are encoded, by their numbers in the program
   */
  public record Output(RowSink sink, RowTemplate template, List<RowLayout.Cell> computed)
      implements Serializable {}

  @Override
  public FragmentWriter open(Location folder) {
    return output == null ? new FrameWriter(folder) : output.sink().open(folder);
  }

  @Override
  public Intake intake(RowBuffer fragment, JoinStats stats) {
    ResultComputer computer = new ResultComputer(this, fragment, stats);
    return new Intake(new RowBuffer(computer), computer::accept);
  }

  /** Returns whether it may leave rows out. */
  public boolean filters() {
    return !result.program().conditions().isEmpty();
  }
}
