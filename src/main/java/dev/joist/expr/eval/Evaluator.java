package dev.joist.expr.eval;

import dev.joist.expr.value.NumberValues;
import dev.joist.kernel.key.Currencies;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.type.ColumnType;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Runs a {@link Program} on one batch of rows after another. A set of rows is a {@code long} with
 * one bit for each. For one thread.
 */
public final class Evaluator {
  private final Batch batch;
  private final TermCompiler compiler;
  private final List<StoredColumn> columns = new ArrayList<>();
  private final List<Term> conditions = new ArrayList<>();

  public Evaluator(Program program) {
    batch = new Batch(program.conventions(), program.zone());
    compiler = new TermCompiler(batch, program.operands());
    program.columns().forEach(column -> columns.add(new StoredColumn(compiler.column(column))));
    program.conditions().forEach(condition -> conditions.add(compiler.condition(condition)));
  }

  /** Returns where the caller puts the operand of this number. */
  public OperandVector operand(int number) {
    return compiler.source(number);
  }

  public ColumnType typeOf(int column) {
    return compiler.computed(column).type.toColumn();
  }

  /** Forgets the last batch. Call it whenever the operands have new values. */
  public void begin() {
    batch.begin();
  }

  /** Returns those of some rows for which a condition is true. A bad row is not among them. */
  public long passing(int condition, long rows) {
    Term test = conditions.get(condition);
    return test.evaluate(rows) & test.booleans().rowsThatAre(true) & ~batch.badRows;
  }

  /**
   * Returns those of some rows for which all conditions are true. Each sees only the rows that
   * passed those before it.
   */
  public long passing(long rows) {
    long passed = rows;
    for (int condition = 0; condition < conditions.size(); condition++) {
      passed = passing(condition, passed);
    }
    return passed;
  }

  /**
   * Computes a column for some rows, in the bytes of its type. The other rows are null, and so are
   * bad ones.
   */
  public void fill(int column, long rows, ColumnVector into) {
    columns.get(column).fill(rows & ~batch.badRows, into);
  }

  /**
   * Computes a column of exact numbers for some rows, and returns those that have a value in {@link
   * #numbers}.
   */
  public long compute(int column, long rows) {
    return compiler.computed(column).evaluate(rows & ~batch.badRows);
  }

  public NumberValues numbers(int column) {
    return compiler.computed(column).numbers();
  }

  /**
   * Returns the marks of the {@link Currencies} that a column's amounts have had so far, which its
   * numbers no longer show.
   */
  public Set<Integer> currencies(int column) {
    return columns.get(column).currencies();
  }

  /** Returns the rows that have proved bad in this batch. */
  public long badRows() {
    return batch.badRows;
  }

  public RowFault fault(int badRow) {
    return batch.faults[badRow];
  }
}
