package dev.joist.expr.eval;

import dev.joist.expr.syntax.Expr;
import dev.joist.expr.syntax.Formula;
import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.type.ColumnType;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Puts a {@link Program} together, and refuses an expression whose types do not fit. */
public final class ProgramBuilder {
  private final List<Program.Operand> operands = new ArrayList<>();
  private final Map<Integer, Integer> operandOfColumn = new HashMap<>();
  private final List<Formula> columns = new ArrayList<>();
  private final List<Formula> conditions = new ArrayList<>();
  private final List<KeyRule.Conventions> conventions;
  private final @Nullable ZoneId zone;
  private final TermCompiler compiler;

  public ProgramBuilder(List<KeyRule.Conventions> conventions, @Nullable ZoneId zone) {
    this.conventions = conventions;
    this.zone = zone;
    compiler = new TermCompiler(new Batch(conventions, zone), operands);
  }

  /** Returns what stands for a column in a resolved tree. */
  public Expr read(Program.Operand operand, int at) {
    Integer earlier = operandOfColumn.putIfAbsent(operand.column(), operands.size());
    if (earlier == null) {
      operands.add(operand);
    }
    return new Expr.Operand(earlier == null ? operands.size() - 1 : earlier, at);
  }

  /** Adds a column whose names are resolved, and returns its number. */
  public int addColumn(Formula resolved) {
    compiler.column(resolved);
    columns.add(resolved);
    return columns.size() - 1;
  }

  public ColumnType typeOf(int computed) {
    return compiler.computed(computed).type.toColumn();
  }

  /** Adds a condition whose names are resolved, and returns its number. */
  public int addCondition(Formula resolved) {
    compiler.condition(resolved);
    conditions.add(resolved);
    return conditions.size() - 1;
  }

  public Program build() {
    return new Program(
        List.copyOf(operands), List.copyOf(columns), List.copyOf(conditions), conventions, zone);
  }
}
