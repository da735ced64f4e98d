package dev.joist.kernel.link;

import static java.util.Objects.requireNonNull;

import dev.joist.job.Side;
import dev.joist.kernel.row.Swar;
import dev.joist.kernel.sample.HashNumbers;
import dev.joist.kernel.sample.SampledColumn;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Tries two overlaps together, as a key of two columns, on the sampled rows. */
final class PairOfKeys {
  private final Map<Side, Keys> sides = new EnumMap<>(Side.class);

  /** The keys of one side's sampled rows. */
  private static final class Keys {
    final HashNumbers different = new HashNumbers();
    final int[] counts;
    final double share;
    int rows;

    Keys(LinkSide side, List<LinkColumn> columns, Function<LinkColumn, long[]> keysOf) {
      share = side.share();
      counts = new int[columns.get(0).sample.ofRows().length];
      long[] hashes = new long[counts.length];
      BitSet missing = new BitSet();
      for (LinkColumn column : columns) {
        long[] keys = keysOf.apply(column);
        for (int row = 0; row < hashes.length; row++) {
          int value = column.sample.ofRows()[row];
          if (value == SampledColumn.EMPTY || keys[value] == LinkColumn.NO_KEY) {
            missing.set(row);
          } else {
            hashes[row] = Swar.mix(hashes[row] + keys[value]);
          }
        }
      }
      for (int row = missing.nextClearBit(0);
          row < hashes.length;
          row = missing.nextClearBit(row + 1)) {
        counts[different.add(hashes[row])]++;
        rows++;
      }
    }

    /**
     * Returns about how many rows of the whole input share a row's key. A sample shows only its
     * share of the repeats.
     */
    double repeats() {
      return 1
          + Arrays.stream(counts).mapToDouble(count -> count * (count - 1.0)).sum()
              / Math.max(1, rows)
              / share;
    }
  }

  /** A key of the columns of some overlaps, whose values become keys by a function. */
  PairOfKeys(
      LinkSide left, LinkSide right, List<Overlap> parts, Function<LinkColumn, long[]> keysOf) {
    sides.put(Side.LEFT, new Keys(left, parts.stream().map(Overlap::left).toList(), keysOf));
    sides.put(Side.RIGHT, new Keys(right, parts.stream().map(Overlap::right).toList(), keysOf));
  }

  private Keys of(Side side) {
    return requireNonNull(sides.get(side));
  }

  /** Returns how many of a side's sampled rows have a key of the other's sample. */
  int found(Side side) {
    Keys own = of(side);
    return IntStream.range(0, own.different.size())
        .filter(
            number ->
                of(side.other()).different.find(own.different.hash(number)) != HashNumbers.ABSENT)
        .map(number -> own.counts[number])
        .sum();
  }

  /** Returns about what share of a side's rows with a key match. */
  double coverage(Side side) {
    Keys other = of(side.other());
    return Math.min(
        1,
        found(side)
            / (1 - Math.pow(1 - other.share, other.repeats()))
            / Math.max(1, of(side).rows));
  }

  /** Returns about how many rows of a side match. */
  long matched(Side side) {
    return Math.round(coverage(side) * of(side).rows / of(side).share);
  }

  /** Returns about what share of a side's keys differ. */
  double uniqueness(Side side) {
    return 1 / of(side).repeats();
  }
}
