package dev.joist.kernel.join;

import dev.joist.job.Side;
import dev.joist.kernel.compare.RangeCondition;
import dev.joist.kernel.compare.RangeList;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.RowBatch;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.commons.io.function.IOConsumer;

/** Matches each left row with the ranges of a {@link SortedIndex} that it overlaps. */
final class OverlapMatcher implements JoinMatcher {
  private static final int FEW_PARTNERS = 8;

  private final boolean takesFirst;
  private final NumberedRows rights;
  private final OverlapFinder finder;
  private final Partners partners;
  private final Row partner;
  private final RowLayout rightLayout;
  private final RangeList listed = new RangeList();
  private final int[] ahead = new int[FEW_PARTNERS * RowBatch.MAX_ROWS];

  @SuppressWarnings("unused") // Keeps the prefetching loads from being optimized away.
  private long touched;

  OverlapMatcher(JoinCondition condition, RangeCondition.Overlap overlap, SortedIndex index) {
    takesFirst = condition.selection() instanceof Selection.First;
    rights = index.rows();
    finder = new OverlapFinder(condition, overlap, index);
    partners = new Partners(condition, rights);
    partner = condition.right().newRow();
    rightLayout = condition.right();
  }

  @Override
  public void probe(RowBatch rows, MatchConsumer out) throws IOException {
    long matched = finder.find(rows);
    if (finder.multiple() == 0 || takesFirst) {
      Arrays.fill(partners.chosen, 0);
      for (long rest = matched; rest != 0; rest &= rest - 1) {
        int row = Long.numberOfTrailingZeros(rest);
        partners.chosen[row] = finder.first(row);
      }
      partners.pairAndComplete(rows, matched, finder.multiple(), out);
    } else {
      prefetch(matched);
      for (int row = 0; row < rows.count(); row++) {
        pairAll(rows.row(row), row, (matched >>> row & 1) == 0 ? 0 : finder.count(row), out);
      }
    }
    finder.countMisses(matched, out.stats());
  }

  /**
   * Prefetches the partners of the rows that have few. In these short loops the cache misses
   * overlap.
   */
  private void prefetch(long matched) {
    touched += finder.prefetch(matched);
    int count = 0;
    for (long rest = matched; rest != 0; rest &= rest - 1) {
      int row = Long.numberOfTrailingZeros(rest);
      if (finder.count(row) <= FEW_PARTNERS) {
        finder.list(row, listed);
        for (int i = 0; i < listed.size(); i++) {
          ahead[count++] = listed.get(i);
        }
      }
    }
    for (int i = 0; i < count; i++) {
      ahead[i] = rights.offset(ahead[i]);
    }
    touched += HashLookup.touchRows(rights.bytes(), ahead, count, 48);
  }

  private void pairAll(Row left, int row, int matches, MatchConsumer out) throws IOException {
    if (matches > 0 && out.wantsPairs(matches)) {
      finder.list(row, listed);
      for (int i = 0; i < matches; i++) {
        out.pair(left, rights.read(listed.get(i), partner));
      }
    }
    out.complete(Side.LEFT, left, matches);
  }

  @Override
  public byte[] findings() {
    return finder.counts().bytes();
  }

  @Override
  public void addFindings(byte[] others) {
    finder.counts().add(others);
  }

  @Override
  public List<IOConsumer<MatchConsumer>> completion(int maxParts) {
    IntUnaryOperator matches = finder.counts().ofRanges();
    return BuildParts.of(
        rights.count(), maxParts, (from, to, out) -> complete(from, to, matches, out));
  }

  private void complete(int from, int to, IntUnaryOperator matches, MatchConsumer out)
      throws IOException {
    RowBatch completed = rightLayout.newBatch();
    for (int first = from; first < to; first += completed.count()) {
      long matched = 0;
      long multiple = 0;
      // In a loop of their own, these cache misses overlap.
      for (int row = 0; row < Math.min(RowBatch.MAX_ROWS, rights.count() - first); row++) {
        long count = matches.applyAsInt(first + row);
        matched |= (count + 1) >>> 1 << row;
        multiple |= count >>> 1 << row;
      }
      rights.read(first, completed);
      out.complete(Side.RIGHT, completed, matched, multiple);
    }
  }
}
