package dev.joist.kernel.pass;

import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.MatchConsumer;
import dev.joist.kernel.join.OutputTemplates;
import dev.joist.kernel.key.RowLayout;
import java.io.Serializable;

/**
 * The part that one pass has in its join.
 *
 * @param index its number among the passes, from 0
 * @param isLast whether the rows that it leaves stay unmatched
 * @param usesUpRight whether a right row that it matches is kept from later passes
 */
public record PassRole(int index, boolean isLast, boolean usesUpRight) implements Serializable {
  /** Holds a row's head in the first pass, whose key names the row in reports. */
  public static final RowLayout.Cell FIRST_HEAD = RowLayout.Cell.empty("first head");

  /** Returns a consumer that decides which rows end in this pass, in front of another. */
  public MatchConsumer before(
      MatchConsumer out, JoinCondition condition, OutputTemplates templates) {
    return new PassConsumer(this, condition, templates, out);
  }
}
