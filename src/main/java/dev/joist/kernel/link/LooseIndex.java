package dev.joist.kernel.link;

import dev.joist.kernel.sample.HashNumbers;
import java.util.Arrays;

/** Says which columns of one input have a value, by its {@link LooseHash}. */
final class LooseIndex {
  private final LinkSide side;
  private final HashNumbers hashes = new HashNumbers();

  /**
   * The entries of one hash form a list. These two hold its last, and each one's earlier, plus one.
   */
  private final int[] last;

  private final int[] earlier;

  private final int[] columns;

  private int entries;

  LooseIndex(LinkSide side) {
    this.side = side;
    int most =
        side.columns().stream()
            .mapToInt(column -> column.loose.length + column.sample.found().size())
            .sum();
    last = new int[most];
    earlier = new int[most];
    columns = new int[most];
    for (int column = 0; column < side.columns().size(); column++) {
      add(side.columns().get(column).loose, column);
      add(LinkColumn.looseHashes(side.columns().get(column).sample.found()), column);
    }
  }

  private void add(long[] values, int column) {
    for (long value : values) {
      int number = hashes.add(value);
      if (last[number] == 0 || columns[last[number] - 1] != column) {
        columns[entries] = column;
        earlier[entries] = last[number];
        last[number] = ++entries;
      }
    }
  }

  /**
   * Returns the {@link Overlap#coverage} of each column of the other input by each of this one, and
   * counts the values that they share.
   */
  double[][] coverage(LinkSide other, int[][] shared) {
    double[][] coverage = new double[other.columns().size()][side.columns().size()];
    for (int place = 0; place < coverage.length; place++) {
      LinkColumn own = other.columns().get(place);
      long[] rows = new long[side.columns().size()];
      for (int value = 0; value < own.loose.length; value++) {
        int number = own.isJudged(value) ? hashes.find(own.loose[value]) : HashNumbers.ABSENT;
        for (int entry = number == HashNumbers.ABSENT ? 0 : last[number];
            entry > 0;
            entry = earlier[entry - 1]) {
          rows[columns[entry - 1]] += own.values.count(value);
          shared[place][columns[entry - 1]]++;
        }
      }
      Arrays.setAll(
          coverage[place],
          column -> Overlap.coverage(own, rows[column], side.columns().get(column)));
    }
    return coverage;
  }
}
