package dev.joist.kernel.settle;

import dev.joist.job.Side;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.MatchConsumer;
import dev.joist.kernel.join.OutputKind;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.sort.RowIds;
import dev.joist.kernel.sort.RowSpool;
import dev.joist.kernel.sort.RowWithId;
import dev.joist.kernel.stats.JoinStats;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;

/**
 * Notes each pair by its rows' numbers, as a {@link RowWithId} whose id is the right's. It counts
 * nothing.
 */
final class LinkCollector implements MatchConsumer {
  /** A key whose rows each have fewer partners than this gives its pairs in linear time. */
  private static final int MANY_PARTNERS = 10;

  private final RowSpool found;
  private final long maxPairs;
  private final int leftNumber;
  private final int rightNumber;
  private final JoinStats stats = new JoinStats();
  private final Map<ByteBuffer, Long> pairsOfKey = new HashMap<>();
  private final boolean hasKey;
  private long announced;

  LinkCollector(JoinCondition copies, RowSpool found, long maxPairs) {
    this.found = found;
    this.maxPairs = maxPairs;
    leftNumber = copies.left().numberOf(RowIds.CELL);
    rightNumber = copies.right().numberOf(RowIds.CELL);
    hasKey = copies.hasKey();
  }

  @Override
  public boolean wantsPairs(long count) {
    announced = count;
    return true;
  }

  @Override
  public void pair(Row left, Row right) throws IOException {
    if (announced >= MANY_PARTNERS
        && hasKey
        && maxPairs < Long.MAX_VALUE
        && pairsOfKey.merge(ByteBuffer.wrap(left.key()), announced, Long::sum) > maxPairs) {
      throw SettleAlgorithm.tooLarge(left.label());
    }
    announced = 0;
    Bytes bytes = found.bytes();
    bytes.closeLength(
        RowWithId.open(
            OutputKind.RESULT,
            RowIds.read(right, rightNumber),
            RowIds.read(left, leftNumber),
            bytes));
    found.endRow();
  }

  @Override
  public void pairAndComplete(
      Side side, RowBatch rows, RowBatch partners, long matched, long multiple) throws IOException {
    announced = 0;
    for (long rest = matched; rest != 0; rest &= rest - 1) {
      int row = Long.numberOfTrailingZeros(rest);
      pair(
          (side == Side.LEFT ? rows : partners).row(row),
          (side == Side.LEFT ? partners : rows).row(row));
    }
  }

  @Override
  public void complete(Side side, Row row, long matches) {}

  @Override
  public void complete(Side side, RowBatch rows, long matched, long multiple) {}

  @Override
  public JoinStats stats() {
    return stats;
  }
}
