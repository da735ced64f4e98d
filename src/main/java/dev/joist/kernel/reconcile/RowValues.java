package dev.joist.kernel.reconcile;

import dev.joist.job.Side;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.ReversibleCellEncoder;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.Span;
import org.jspecify.annotations.Nullable;

/**
 * The values of one side's row in a diff, each after its length. One instance serves row after row.
 */
final class RowValues {
  private final DiffRule.Version version;
  private final @Nullable ReversibleCellEncoder verbatim;
  private final Bytes decoded = new Bytes();
  private final int[] shown;
  private byte[] bytes = decoded.array();
  private int compared;
  private int firstShown;

  RowValues(DiffRule rule, Side side) {
    version = rule.side(side);
    verbatim = version.verbatim();
    shown = new int[rule.columns().size()];
  }

  RowValues read(Row row) {
    if (verbatim == null) {
      bytes = row.bytes();
      compared = Span.start(row.cell(version.comparedCell()));
      firstShown = Span.start(row.cell(version.shownCell()));
    } else {
      decoded.clear();
      verbatim.decode(row.bytes(), row.cell(version.comparedCell()), decoded);
      bytes = decoded.array();
    }
    return this;
  }

  byte[] bytes() {
    return bytes;
  }

  /** Returns where the values begin in the form in which they are compared. */
  int compared() {
    return compared;
  }

  /** Returns where each value stands in the form in which it is written. */
  int[] shown() {
    for (int column = 0, at = firstShown; column < shown.length; column++) {
      shown[column] = at;
      at = Bytes.skipNullable(bytes, at, 1);
    }
    return shown;
  }
}
