package dev.joist.kernel.join;

import dev.joist.kernel.key.RowLayout;
import java.io.Serializable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** How the matches of a left row become one partner: the best of them, or a row of their totals. */
public interface Reduction extends Serializable {
  /**
   * Returns the cell of a right row that is empty, unless the row is a partial result and stands
   * for several. Only a reduction by key has one.
   */
  int partialCell();

  /**
   * Returns the layout of the partners that it makes, or null if it chooses them among the matches.
   */
  @Nullable RowLayout made();

  /** Returns whether it computes nothing, so that an only match is chosen unseen. */
  boolean takesOnlyMatch();

  /**
   * Returns the state of one thread.
   *
   * @param words gets the parts of that state which every match changes
   * @param maxBytes the memory beyond which lists of values go to a spill
   */
  Reducer open(SlotWords words, long maxBytes, Supplier<Spill> spills);

  /** Likewise, for no more matches than are in memory anyway. */
  default Reducer open(SlotWords words) {
    return open(
        words,
        Long.MAX_VALUE,
        () -> {
          throw new IllegalStateException("It has no limit to spill at");
        });
  }

  /** Returns about how much memory a slot takes, besides any chosen row and lists of values. */
  int slotBytes();
}
