package dev.joist.kernel.settle;

import dev.joist.job.Side;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.RowCopy;

/**
 * Gives rows a number for a key, which counts as missing if they have no key of their own. For one
 * thread.
 */
final class Rekeyer {
  private final RowKeys keys;
  private final RowCopy copy;
  private final Bytes key = new Bytes();

  Rekeyer(Linking linking, JoinCondition condition, Side side) {
    keys = linking.keys(condition, side);
    copy = new RowCopy(condition.layout(side).cells().size());
  }

  Row withNumber(Row row, int number) {
    key.clear();
    key.addInt(number);
    return copy.withKey(
        row, key, row.isRounded() ? Row.ROUNDED : keys.hasAny(row) ? 0 : Row.MISSING);
  }
}
