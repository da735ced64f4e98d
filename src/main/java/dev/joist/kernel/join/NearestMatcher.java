package dev.joist.kernel.join;

import dev.joist.job.Side;
import dev.joist.kernel.compare.NeighbourChoice;
import dev.joist.kernel.compare.RangeCondition;
import dev.joist.kernel.compare.SortValue;
import dev.joist.kernel.compare.SortedValues;
import dev.joist.kernel.row.RowBatch;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.io.function.IOConsumer;

/**
 * Matches each left row with a neighbour of its value in a {@link SortedIndex}, for an as-of join.
 */
final class NearestMatcher implements JoinMatcher {
  private final JoinCondition condition;
  private final boolean passesEquals;
  private final NumberedRows rights;
  private final SortedValues values;
  private final SortedRanks search;
  private final NeighbourChoice choice;
  private final MatchCounts counts;
  private final Partners partners;
  private final SortValue value = new SortValue();
  private final SortValue lower = new SortValue();
  private final SortValue upper = new SortValue();
  private final int[] ranks = new int[RowBatch.MAX_ROWS];

  NearestMatcher(JoinCondition condition, RangeCondition.AsOf asOf, SortedIndex index) {
    this.condition = condition;
    passesEquals = asOf.passesEquals();
    rights = index.rows();
    values = index.values();
    search = new SortedRanks(index);
    choice = new NeighbourChoice(asOf);
    counts = new MatchCounts(rights.count());
    partners = new Partners(condition, rights);
  }

  @Override
  public void probe(RowBatch rows, MatchConsumer out) throws IOException {
    int cell = condition.left().comparedCell();
    long keyed = search.findKeys(rows);
    for (int row = 0; row < rows.count(); row++) {
      search.spans[row] = rows.cell(cell, row);
    }
    search.rank(rows.cellBytes(cell), keyed, passesEquals, ranks);
    long matched = choose(rows.cellBytes(cell), keyed);
    // Short loops of their own let the cache misses overlap.
    for (int row = 0; matched != 0 && row < rows.count(); row++) {
      partners.chosen[row] = values.item(partners.chosen[row]);
    }
    counts.increment(partners.chosen, matched);
    partners.pairAndComplete(rows, matched, 0, out);
    search.countMisses(keyed, matched, out.stats());
  }

  private long choose(byte[] bytes, long keyed) {
    long matched = 0;
    Arrays.fill(partners.chosen, 0);
    for (long rest = keyed; rest != 0; rest &= rest - 1) {
      int row = Long.numberOfTrailingZeros(rest);
      int rank = ranks[row];
      SortValue below =
          rank == search.starts[row]
              ? null
              : choice.measures() ? values.read(rank - 1, lower) : lower;
      SortValue beyond =
          rank == search.ends[row] ? null : choice.measures() ? values.read(rank, upper) : upper;
      NeighbourChoice.Choice found =
          choice.choose(below, value.read(bytes, search.spans[row]), beyond);
      if (found != NeighbourChoice.Choice.NEITHER) {
        matched |= 1L << row;
        partners.chosen[row] = found == NeighbourChoice.Choice.LOWER ? rank - 1 : rank;
      }
    }
    return matched;
  }

  @Override
  public byte[] findings() {
    return counts.bytes();
  }

  @Override
  public void addFindings(byte[] others) {
    counts.add(others);
  }

  @Override
  public List<IOConsumer<MatchConsumer>> completion(int maxParts) {
    return BuildParts.of(rights.count(), maxParts, this::complete);
  }

  private void complete(int from, int to, MatchConsumer out) throws IOException {
    RowBatch batch = condition.right().newBatch();
    for (int first = from; first < to; first += batch.count()) {
      rights.read(first, batch);
      long matched = 0;
      long multiple = 0;
      for (int row = 0; row < batch.count(); row++) {
        long count = counts.count(first + row);
        matched |= (count + 1) >>> 1 << row;
        multiple |= count >>> 1 << row;
      }
      out.complete(Side.RIGHT, batch, matched, multiple);
    }
  }
}
