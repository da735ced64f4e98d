package dev.joist.expr.eval;

import dev.joist.expr.syntax.Formula;
import dev.joist.expr.value.BooleanValues;
import dev.joist.expr.value.FloatValues;
import dev.joist.expr.value.IntervalValues;
import dev.joist.expr.value.NumberValues;
import dev.joist.expr.value.SqlInterval;
import dev.joist.expr.value.TextValues;
import dev.joist.expr.value.TimeValues;
import dev.joist.expr.value.Type;
import dev.joist.expr.value.ValueVector;
import dev.joist.job.InvalidJobException;
import java.time.ZoneId;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The place in a formula at which a term stands, and the way to make one there.
 *
 * @param at an index of the formula's text
 */
record Site(Batch batch, Formula formula, int at) {
  /** Makes the operation on one row, given the vector that it must fill. */
  interface Operation<V extends ValueVector> {
    IntConsumer into(V out);
  }

  /** Does the usual case for a set of rows, with no call for each. It cannot fail. */
  interface Shortcut {
    /** Returns the rows that are still to be done. */
    long apply(ValueVector out, long rows);
  }

  InvalidJobException error(String problem) {
    return formula.error(at, problem);
  }

  @Nullable ZoneId zone() {
    return batch.zone;
  }

  /** Returns a term that is null wherever an argument is. */
  Term strict(Type type, Operation<ValueVector> operation, Term... arguments) {
    return strict(type, (out, rows) -> rows, operation, arguments);
  }

  /** Likewise, for a common operation that first tries all the rows in a loop of its own. */
  Term strict(Type type, Shortcut shortcut, Operation<ValueVector> operation, Term... arguments) {
    ValueVector out = type.newValues();
    IntConsumer onRow = operation.into(out);
    return new Term(this, type, out, List.of(arguments)) {
      @Override
      void compute(long rows) {
        long present = rows;
        for (Term argument : this.arguments) {
          present &= argument.evaluate(rows);
        }
        values.addNulls(rows & ~present);
        forEach(shortcut.apply(values, present), onRow);
      }
    };
  }

  Term test(IntPredicate holds, Term... arguments) {
    return strict(
        Type.BOOLEAN, out -> row -> ((BooleanValues) out).set(row, holds.test(row)), arguments);
  }

  Term number(Type type, Operation<NumberValues> operation, Term... arguments) {
    return strict(type, out -> operation.into((NumberValues) out), arguments);
  }

  Term integer(IntToLongFunction value, Term... arguments) {
    return number(Type.INTEGER, out -> row -> out.set(row, value.applyAsLong(row), 0), arguments);
  }

  Term floating(IntToDoubleFunction value, Term... arguments) {
    return strict(
        Type.FLOAT,
        out -> row -> ((FloatValues) out).set(row, value.applyAsDouble(row)),
        arguments);
  }

  Term time(Type type, Operation<TimeValues> operation, Term... arguments) {
    return strict(type, out -> operation.into((TimeValues) out), arguments);
  }

  Term interval(IntFunction<SqlInterval> value, Term... arguments) {
    return strict(
        Type.INTERVAL, out -> row -> ((IntervalValues) out).set(row, value.apply(row)), arguments);
  }

  Term text(Operation<TextValues> operation, Term... arguments) {
    return strict(Type.TEXT, out -> operation.into((TextValues) out), arguments);
  }

  /** Returns a text that is made of the first argument, and so is read by the same conventions. */
  Term string(IntFunction<String> value, Term... arguments) {
    TextValues first = arguments[0].texts();
    return text(
        out -> row -> batch.setText(out, row, value.apply(row), first.origin(row)), arguments);
  }

  /**
   * Likewise, where the third argument replaces parts of the first. A point that it puts in is a
   * decimal point, whatever the input's own mark.
   */
  Term replaced(IntFunction<String> value, Term... arguments) {
    TextValues first = arguments[0].texts();
    TextValues fresh = arguments[2].texts();
    return text(
        out ->
            row -> {
              String result = value.apply(row);
              boolean gainsPoint =
                  fresh.string(row).contains(".") && !result.equals(first.string(row));
              batch.setText(
                  out,
                  row,
                  result,
                  gainsPoint ? batch.readings.withPoint(first.origin(row)) : first.origin(row));
            },
        arguments);
  }
}
