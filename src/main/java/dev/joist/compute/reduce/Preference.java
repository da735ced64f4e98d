package dev.joist.compute.reduce;

import dev.joist.compute.PairOperands;
import dev.joist.compute.PairProgram;
import dev.joist.expr.syntax.SortTerm;
import dev.joist.expr.value.SortKey;
import dev.joist.kernel.join.Reducer;
import dev.joist.kernel.join.SlotWords;
import dev.joist.kernel.join.Spill;
import dev.joist.kernel.key.RowLayout;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The order of {@code --prefer}.
 *
 * @param pairs has the {@link SortKey} of each term as the column of its number
 * @param breaksTies whether file order decides between matches that the terms do not
 */
public record Preference(PairProgram pairs, List<SortTerm> terms, boolean breaksTies)
    implements ReductionProgram {
  @Override
  public int slotBytes() {
    return Long.BYTES + 48 * terms.size();
  }

  @Override
  public Reducer open(
      PairOperands operands,
      @Nullable RowLayout made,
      SlotWords words,
      long maxBytes,
      Supplier<Spill> spills) {
    return new BestMatch(this, operands, words);
  }
}
