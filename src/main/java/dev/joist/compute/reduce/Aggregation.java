package dev.joist.compute.reduce;

import static java.util.Objects.requireNonNull;

import dev.joist.compute.PairOperands;
import dev.joist.compute.PairProgram;
import dev.joist.expr.syntax.AggregateCall;
import dev.joist.expr.syntax.Formula;
import dev.joist.expr.value.SortKey;
import dev.joist.kernel.join.Reducer;
import dev.joist.kernel.join.SlotWords;
import dev.joist.kernel.join.Spill;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.row.Fields;
import dev.joist.kernel.type.ColumnType;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The columns of {@code --aggregate}. */
public record Aggregation(PairProgram pairs, List<Column> totals) implements ReductionProgram {
  /**
   * One of them.
   *
   * @param formula what errors show
   * @param value the column of the program that it is made of; for {@code count}, the condition
   * @param key the column that has the {@link SortKey} of that, for {@code min} and {@code max}
   * @param type that of its values
   * @param origin their {@link Fields#origin}
   */
  public record Column(
      AggregateCall.Kind kind,
      Formula formula,
      int value,
      int key,
      String separator,
      ColumnType type,
      int origin)
      implements Serializable {}

  @Override
  public int slotBytes() {
    return totals.stream()
        .mapToInt(
            total ->
                total.kind() == AggregateCall.Kind.COUNT_ROWS
                    ? 0
                    : total.kind() == AggregateCall.Kind.MIN
                            || total.kind() == AggregateCall.Kind.MAX
                        ? 48
                        : 16)
        .sum();
  }

  @Override
  public Reducer open(
      PairOperands operands,
      @Nullable RowLayout made,
      SlotWords words,
      long maxBytes,
      Supplier<Spill> spills) {
    List<Accumulator> accumulators = new ArrayList<>();
    for (Column total : totals) {
      accumulators.add(
          switch (total.kind()) {
            case COUNT_ROWS -> new RowCount();
            case COUNT -> new ValueCount(total, operands.evaluator(), words);
            case COUNT_DISTINCT ->
                new DistinctCount(
                    total, operands.evaluator(), new SlotLists(maxBytes / totals.size(), spills));
            case SUM, AVG -> new Sum(total, operands, words);
            case MIN, MAX -> new Extreme(total, operands);
            case STRING_AGG ->
                new Concatenation(
                    total, operands.evaluator(), new SlotLists(maxBytes / totals.size(), spills));
          });
    }
    return new TotalsReducer(totals, accumulators, operands, requireNonNull(made));
  }
}
