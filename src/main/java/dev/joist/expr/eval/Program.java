package dev.joist.expr.eval;

import dev.joist.expr.syntax.Formula;
import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.row.Fields;
import dev.joist.kernel.type.ColumnType;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Expressions whose names are resolved. It travels to the workers, where each thread makes an
 * {@link Evaluator} of it.
 *
 * @param operands the columns that it reads
 * @param columns those that it computes. Each may use those before it.
 * @param conditions what must all be true of a row
 * @param conventions those of each {@link Fields#origin}
 * @param zone where times with no zone are, if the job says so
 */
public record Program(
    List<Operand> operands,
    List<Formula> columns,
    List<Formula> conditions,
    List<KeyRule.Conventions> conventions,
    @Nullable ZoneId zone)
    implements Serializable {

  /**
   * A column that is read.
   *
   * @param column its number, in whatever way the program's owner numbers columns
   * @param emptyIsNull whether its format cannot tell the two apart
   */
  public record Operand(int column, String name, ColumnType type, boolean emptyIsNull)
      implements Serializable {}

  /** Returns the program that computes nothing, and takes every row. */
  public static Program empty() {
    return new Program(List.of(), List.of(), List.of(), List.of(), null);
  }

  public boolean isEmpty() {
    return columns.isEmpty() && conditions.isEmpty();
  }

  public Program withConditions(List<Formula> others) {
    return new Program(operands, columns, others, conventions, zone);
  }
}
