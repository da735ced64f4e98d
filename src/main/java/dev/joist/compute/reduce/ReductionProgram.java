package dev.joist.compute.reduce;

import dev.joist.compute.PairOperands;
import dev.joist.compute.PairProgram;
import dev.joist.kernel.join.Reducer;
import dev.joist.kernel.join.Reduction;
import dev.joist.kernel.join.SlotWords;
import dev.joist.kernel.join.Spill;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.row.RowTemplate;
import java.io.Serializable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The expressions of a {@link Reduction}, before it is known which cells have their operands. */
public sealed interface ReductionProgram extends Serializable permits Preference, Aggregation {
  PairProgram pairs();

  /** See {@link Reduction#slotBytes}. */
  int slotBytes();

  /** See {@link Reduction#open}. */
  Reducer open(
      PairOperands operands,
      @Nullable RowLayout made,
      SlotWords words,
      long maxBytes,
      Supplier<Spill> spills);

  default boolean readsLeft() {
    return !pairs().left().operands().isEmpty();
  }

  /** It, for rows that have their operands in the cells of these numbers. */
  record Bound(
      ReductionProgram program,
      int leftCell,
      int rightCell,
      int partialCell,
      @Nullable RowLayout made)
      implements Reduction {
    @Override
    public Reducer open(SlotWords words, long maxBytes, Supplier<Spill> spills) {
      return program.open(
          new PairOperands(program.pairs(), leftCell, rightCell), made, words, maxBytes, spills);
    }

    @Override
    public boolean takesOnlyMatch() {
      return made == null && rightCell == RowTemplate.NO_CELL;
    }

    @Override
    public int slotBytes() {
      return program.slotBytes();
    }
  }
}
