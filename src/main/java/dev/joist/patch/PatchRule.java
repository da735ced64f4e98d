package dev.joist.patch;

import dev.joist.job.EmptyCells;
import dev.joist.kernel.join.Emitter;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.MatchConsumer;
import dev.joist.kernel.join.MatchWriter;
import dev.joist.kernel.join.Residual;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.reconcile.CurrencyCheck;
import dev.joist.kernel.reconcile.DiffRule;
import dev.joist.kernel.row.ReversibleCellEncoder;
import dev.joist.kernel.row.RowTemplate;
import dev.joist.kernel.type.ColumnType;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How the chosen change of each key is applied, and what is written of that.
 *
 * @param join the number of its join
 * @param columns the base's, in order
 * @param base how its rows have their values
 * @param changeCell has a change's values, for the columns that take any, and then its address
 * @param deletion what is true of a change that deletes its row, if any does
 * @param result writes a row whose made values are those of the columns, and then the change's
 *     address
 * @param log writes a row whose made values are those of {@link #logTypes}, if the job asks for
 *     that
 */
public record PatchRule(
    int join,
    List<Column> columns,
    Base base,
    int changeCell,
    @Nullable Residual deletion,
    Options options,
    Made result,
    @Nullable Made log)
    implements Emitter {
  /**
   * One column of the base.
   *
   * @param fit how it takes a change's value, or null if changes lack it
   * @param emptyIsInDoubt whether an empty value of a change may mean that there is no change
   */
  public record Column(
      String name,
      ColumnType type,
      int origin,
      boolean isKey,
      @Nullable Fit fit,
      boolean emptyIsInDoubt)
      implements Serializable {}

  /**
   * The rows of the base.
   *
   * @param cell has the values of all the columns, each after its length unless they are verbatim
   * @param verbatim the encoder of that cell, if it is text as the file has it
   * @param lacksNulls whether it cannot tell null from empty
   * @param unchanged writes a row as it is
   */
  public record Base(
      int cell, @Nullable ReversibleCellEncoder verbatim, boolean lacksNulls, RowTemplate unchanged)
      implements Serializable {}

  /**
   * How changes are read.
   *
   * @param input the number of their input
   * @param maxFaults how many bad ones are worth keeping
   */
  public record Options(EmptyCells empty, int input, int maxFaults) implements Serializable {}

  /** How a row of made values is written: the template takes it as its right. */
  public record Made(RowTemplate template, RowLayout layout) implements Serializable {}

  /**
   * Returns the types of a row of the log: the kind of change, the column, its old and new text,
   * and then the key.
   */
  public static List<ColumnType> logTypes(List<Column> columns) {
    return Stream.concat(
            DiffRule.MADE_COLUMNS.stream().map(any -> (ColumnType) ColumnType.Simple.TEXT),
            columns.stream().filter(Column::isKey).map(Column::type))
        .toList();
  }

  @Override
  public MatchConsumer open(JoinCondition condition, MatchWriter writer) {
    return CurrencyCheck.before(new PatchWriter(this, condition, writer), join, condition);
  }
}
