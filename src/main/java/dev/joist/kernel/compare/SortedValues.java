package dev.joist.kernel.compare;

import dev.joist.kernel.parallel.ParallelMap;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntBinaryOperator;
import org.apache.commons.io.function.Uncheck;

/**
 * Numbered values in groups, each sorted, with equal ones in the order of their numbers. A value
 * may be marked to lie just above its equals, as the included end of a range does. Once made it is
 * only read.
 */
public final class SortedValues {
  private static final int SAMPLE_BITS = 4;
  private static final int NEAR = 15;
  private static final int MIN_ITEMS_PER_THREAD = 1 << 12;

  private final byte[] bytes;
  private final long[] spans;
  private final BitSet above;
  private final int[] items;
  private final long[] highs;

  /**
   * Every sixteenth element of {@link #highs}. The samples stay in the cache, so a search fetches
   * few other elements.
   */
  private final long[] samples;

  /**
   * Sorts items.
   *
   * @param spans where each item's value lies, by its number
   * @param items their numbers, group after group. The array is kept, and sorted.
   * @param groupStarts where each group begins among those, and the last ends
   * @param threads how many may each sort some of the groups
   */
  public SortedValues(
      byte[] bytes, long[] spans, BitSet above, int[] items, int[] groupStarts, int threads) {
    this.bytes = bytes;
    this.spans = spans;
    this.above = above;
    this.items = items;
    highs = new long[items.length];
    int parts = Math.min(threads, items.length / MIN_ITEMS_PER_THREAD + 1);
    Uncheck.run(
        () -> ParallelMap.forEachPart(parts, parts, part -> sortGroups(groupStarts, part, parts)));
    samples = new long[firstSampleFrom(highs.length)];
    Arrays.setAll(samples, sample -> highs[sample << SAMPLE_BITS]);
  }

  /** Sorts the groups that begin in one of several equal parts of the items. */
  private void sortGroups(int[] groupStarts, int part, int parts) {
    SortValue one = new SortValue();
    SortValue other = new SortValue();
    IntBinaryOperator ties =
        (a, b) -> {
          int order = one.read(bytes, spans[a]).compare(other.read(bytes, spans[b]));
          return order != 0 ? order : Boolean.compare(above.get(a), above.get(b));
        };
    long from = (long) items.length * part / parts;
    long to = (long) items.length * (part + 1) / parts;
    int largest = 0;
    for (int group = 0; group + 1 < groupStarts.length && groupStarts[group] < to; group++) {
      if (groupStarts[group] >= from) {
        largest = Math.max(largest, groupStarts[group + 1] - groupStarts[group]);
      }
    }
    ItemSort sort = new ItemSort(highs, items, largest);
    for (int group = 0; group + 1 < groupStarts.length && groupStarts[group] < to; group++) {
      if (groupStarts[group] >= from) {
        for (int index = groupStarts[group]; index < groupStarts[group + 1]; index++) {
          highs[index] = SortValue.high(bytes, spans[items[index]]);
        }
        sort.sort(groupStarts[group], groupStarts[group + 1], ties);
      }
    }
  }

  private static int firstSampleFrom(int index) {
    return (index + (1 << SAMPLE_BITS) - 1) >>> SAMPLE_BITS;
  }

  public int size() {
    return items.length;
  }

  /** Returns the number of the item at an index. */
  public int item(int index) {
    return items[index];
  }

  public SortValue read(int index, SortValue into) {
    return into.read(bytes, spans[items[index]]);
  }

  /**
   * Sets each of several indexes to the first item of its group whose {@link SortValue#high} is not
   * below the one sought. The searches go in step, with no branch, so their cache misses overlap.
   *
   * @param starts where each group begins
   * @param ends where each group ends
   * @param lengths room for the search's own use
   * @return a value that the caller must keep, or the compiler drops the prefetching loads
   */
  public long approach(
      long[] sought, int[] starts, int[] ends, int[] indexes, int[] lengths, int count) {
    for (int i = 0; i < count; i++) {
      indexes[i] = firstSampleFrom(starts[i]);
      lengths[i] = firstSampleFrom(ends[i]) - indexes[i];
    }
    search(samples, sought, indexes, lengths, count);
    for (int i = 0; i < count; i++) {
      int sampled = indexes[i] << SAMPLE_BITS;
      indexes[i] = Math.max(starts[i], sampled - (1 << SAMPLE_BITS) + 1);
      lengths[i] = Math.min(ends[i], sampled) - indexes[i];
    }
    long loaded = touchBetweenSamples(indexes, count);
    search(highs, sought, indexes, lengths, count);
    return loaded;
  }

  /** Prefetches all that the last steps of each search may read, which would miss one by one. */
  private long touchBetweenSamples(int[] firsts, int count) {
    long loaded = 0;
    int last = highs.length - 1;
    for (int i = 0; i < count && last >= 0; i++) {
      int first = Math.min(firsts[i], last);
      int middle = Math.min(first + NEAR / 2, last);
      loaded +=
          highs[first] + highs[middle] + highs[Math.min(first + NEAR - 1, last)] + items[middle];
    }
    return loaded;
  }

  /** Like {@link #approach}, but quicker if every index is soon after its start. */
  public long approachNear(
      long[] sought, int[] starts, int[] ends, int[] indexes, int[] lengths, int count) {
    for (int i = 0; i < count; i++) {
      int near = starts[i] + NEAR;
      if (near < ends[i] && highs[near] < sought[i]) {
        return approach(sought, starts, ends, indexes, lengths, count);
      }
      indexes[i] = starts[i];
      lengths[i] = Math.min(NEAR, ends[i] - starts[i]);
    }
    search(highs, sought, indexes, lengths, count);
    return 0;
  }

  /** Like the other {@code approach}, for one value. */
  public int approach(long sought, int start, int end) {
    int lower = start;
    for (int upper = end; lower < upper; ) {
      int middle = (lower + upper) >>> 1;
      if (highs[middle] < sought) {
        lower = middle + 1;
      } else {
        upper = middle;
      }
    }
    return lower;
  }

  private static void search(
      long[] sorted, long[] sought, int[] indexes, int[] lengths, int count) {
    int longest = 0;
    for (int i = 0; i < count; i++) {
      longest |= lengths[i];
    }
    for (; longest > 0; longest >>= 1) {
      halve(sorted, sought, indexes, lengths, count);
    }
  }

  private static void halve(long[] sorted, long[] sought, int[] indexes, int[] lengths, int count) {
    for (int i = 0; i < count; i++) {
      int half = lengths[i] >> 1;
      long high = sorted[Math.min(indexes[i] + half, sorted.length - 1)];
      long difference = high - sought[i];
      int below = (int) ((difference ^ ((high ^ sought[i]) & (difference ^ high))) >> 63);
      indexes[i] += (lengths[i] - half) & below;
      lengths[i] = half;
    }
  }

  /**
   * Returns the index of the first item that sorts after a value. Equal items count as before it if
   * {@code passesEquals}.
   *
   * @param from the index that {@link #approach} found
   * @param to the end of the group
   */
  public int rank(SortValue value, boolean passesEquals, int from, int to, SortValue cursor) {
    if (from == to || highs[from] != value.high()) {
      return from;
    }
    // The answer is usually close, so gallop before the binary search.
    int lower = from;
    int upper = from;
    for (long step = 1; upper < to && passes(value, passesEquals, upper, cursor); step *= 2) {
      lower = upper + 1;
      upper = (int) Math.min(to, upper + step);
    }
    while (lower < upper) {
      int middle = (lower + upper) >>> 1;
      if (passes(value, passesEquals, middle, cursor)) {
        lower = middle + 1;
      } else {
        upper = middle;
      }
    }
    return lower;
  }

  private boolean passes(SortValue value, boolean passesEquals, int index, SortValue cursor) {
    int order = highs[index] == value.high() ? value.compare(read(index, cursor)) : -1;
    return order > 0 || (order == 0 && passesEquals && !above.get(items[index]));
  }
}
