package dev.joist.expr.eval;

import dev.joist.expr.value.BooleanValues;
import dev.joist.expr.value.FloatValues;
import dev.joist.expr.value.IntervalValues;
import dev.joist.expr.value.NumberValues;
import dev.joist.expr.value.TextValues;
import dev.joist.expr.value.TimeValues;
import dev.joist.expr.value.Type;
import dev.joist.expr.value.ValueFault;
import dev.joist.expr.value.ValueVector;
import dev.joist.kernel.key.Spaces;
import dev.joist.kernel.row.BadValueException;
import java.time.DateTimeException;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A node of a compiled expression, with its values for the batch at hand. It computes only the rows
 * that it is asked for, and each only once. So a branch that a row does not take can neither cost
 * anything nor make it bad.
 */
abstract class Term {
  final Site site;
  final Type type;
  final ValueVector values;
  final List<Term> arguments;

  /** This term read as other types, so that a text which is compared many times is parsed once. */
  final Map<Type, Term> conversions = new HashMap<>();

  private long batchNumber = -1;
  private long done;
  private @Nullable List<ColumnTerm> columns;

  Term(Site site, Type type, ValueVector values, List<Term> arguments) {
    this.site = site;
    this.type = type;
    this.values = values;
    this.arguments = arguments;
  }

  /** Sets the values of these rows, or makes them null. None is null beforehand. */
  abstract void compute(long rows);

  /** Makes sure that these rows have their values, and returns those that are not null. */
  long evaluate(long rows) {
    if (batchNumber != site.batch().number) {
      batchNumber = site.batch().number;
      done = 0;
    }
    long rest = rows & ~done;
    if (rest != 0) {
      done |= rest;
      values.clearNulls(rest);
      compute(rest);
    }
    return rows & ~values.nulls();
  }

  /** Runs an operation on each row. A row that it cannot take becomes bad, and null. */
  final void forEach(long rows, IntConsumer operation) {
    for (long rest = rows; rest != 0; rest &= rest - 1) {
      int row = Long.numberOfTrailingZeros(rest);
      try {
        operation.accept(row);
      } catch (ValueFault | BadValueException | ArithmeticException | DateTimeException fault) {
        values.addNulls(1L << row);
        site.batch().fail(row, () -> explain(row, fault));
      }
    }
  }

  private RowFault explain(int row, RuntimeException thrown) {
    if (thrown instanceof BadValueException explained) {
      ColumnTerm column = blamed(row, null);
      return new RowFault(() -> explained, column == null ? RowFault.UNKNOWN : column.input(row));
    }
    ValueFault fault =
        thrown instanceof ValueFault known
            ? known
            : new ValueFault(null, "a value is out of range", "");
    ColumnTerm column =
        (fault.concernsDivisor() ? arguments.get(1) : this).blamed(row, fault.value());
    return new RowFault(
        () ->
            new BadValueException(
                fault.reason(column == null ? null : column.name())
                    + ", for "
                    + site.formula().describe(),
                "Use "
                    + (fault.advice().isEmpty() ? "" : fault.advice() + ", or ")
                    + "--rejects FILE to set such rows aside."),
        column == null ? RowFault.UNKNOWN : column.input(row));
  }

  /**
   * Returns the column that holds a text. Failing that, it is the last that was read for the row.
   * If those come from several inputs, none is blamed: without a lookup's row, the other rows that
   * match it would change.
   */
  private @Nullable ColumnTerm blamed(int row, @Nullable String text) {
    ColumnTerm last = null;
    boolean ofOneInput = true;
    for (ColumnTerm column : columns()) {
      if (((Term) column).hasValue(row)) {
        if (text != null
            && column.values instanceof TextValues texts
            && Spaces.strip(texts.string(row)).equals(Spaces.strip(text))) {
          return column;
        }
        ofOneInput &= last == null || last.input(row) == column.input(row);
        last = column;
      }
    }
    return ofOneInput ? last : null;
  }

  private boolean hasValue(int row) {
    return batchNumber == site.batch().number && (done >>> row & 1) != 0 && !values.isNull(row);
  }

  /** Returns the columns that it reads, from left to right. */
  List<ColumnTerm> columns() {
    if (columns == null) {
      Set<ColumnTerm> all = new LinkedHashSet<>();
      for (Term argument : arguments) {
        all.addAll(argument.columns());
      }
      columns = List.copyOf(all);
    }
    return columns;
  }

  /** Returns what to call its values in an error that concerns a whole column. */
  final String columnName() {
    return columns().isEmpty() ? site.formula().text() : columns().get(0).name();
  }

  final BooleanValues booleans() {
    return (BooleanValues) values;
  }

  final NumberValues numbers() {
    return (NumberValues) values;
  }

  final FloatValues floats() {
    return (FloatValues) values;
  }

  final TextValues texts() {
    return (TextValues) values;
  }

  final TimeValues times() {
    return (TimeValues) values;
  }

  final IntervalValues intervals() {
    return (IntervalValues) values;
  }
}
