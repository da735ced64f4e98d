package dev.joist.kernel.settle;

import dev.joist.job.BadDataException;
import dev.joist.job.Side;
import dev.joist.kernel.compare.ItemSort;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.key.AmountEncoder;
import dev.joist.kernel.key.Currencies;
import dev.joist.kernel.reconcile.NearIndex;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.value.Digits;
import dev.joist.words.Phrases;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.BitSet;

/**
 * Finds, for each row of either side, the sets of its candidates that add up to its amount, and
 * decides which of them are sure. Rows are numbered through both sides, the left's first.
 */
final class SetSearch {
  /** The most rows that are tested to find one row's candidates. */
  static final int MAX_WINDOW = 1_000;

  /** The most sets that are tried for one row. */
  static final long MAX_SETS = 100_000;

  /** The sum of the most parts that a set may have, and a window around it, still fit a long. */
  private static final long MAX_AMOUNT = Long.MAX_VALUE / 32;

  private final NearIndex index;
  private final Grouping grouping;
  private final int maxParts;
  private final int lefts;
  private final long[] unscaled;
  private final byte[] scales;
  private final int[] currencies;
  private final int[] window = new int[MAX_WINDOW];
  private final long[] amounts = new long[MAX_WINDOW];
  private final ItemSort sort = new ItemSort(amounts, window);

  private final UnionFind groups;
  private final BitSet inSet = new BitSet();

  /** The rows that are in several sets, may be so, or are in one that chance explains. */
  private final BitSet doubtful = new BitSet();

  private final BitSet crowded = new BitSet();
  private final BitSet equalled = new BitSet();

  private final int[] firstSet;
  private int firstSize;
  private int found;

  /** The row with the most decimals in the present search. */
  private int finest;

  SetSearch(NearIndex index, JoinCondition condition, Grouping grouping, int maxParts) {
    this.index = index;
    this.grouping = grouping;
    this.maxParts = maxParts;
    lefts = index.count(Side.LEFT);
    int rows = lefts + index.count(Side.RIGHT);
    unscaled = new long[rows];
    scales = new byte[rows];
    currencies = new int[rows];
    groups = new UnionFind(rows);
    firstSet = new int[maxParts];
    for (Side side : Side.values()) {
      readAmounts(side, grouping.amountCell(condition, side));
    }
    for (Side side : Side.values()) {
      search(side);
    }
  }

  int number(Side side, int row) {
    return side == Side.LEFT ? row : lefts + row;
  }

  private void readAmounts(Side side, int cell) {
    for (int row = 0; row < index.count(side); row++) {
      if (index.windowSize(side, row) > 0) {
        Row own = index.row(side, row);
        if (Span.length(own.cell(cell)) > 0) {
          setAmount(side, number(side, row), own.bytes(), own.cell(cell));
        }
      }
    }
  }

  private void setAmount(Side side, int row, byte[] bytes, long cell) {
    BigDecimal amount = AmountEncoder.amount(bytes, cell);
    if (amount.scale() < 0
        || amount.scale() >= Digits.MAX_LONG_DIGITS
        || amount.precision() >= Digits.MAX_LONG_DIGITS) {
      amount = shortened(side, amount);
    }
    long digits = amount.scaleByPowerOfTen(amount.scale()).longValue();
    int scale = amount.scale();
    for (; scale > 0 && digits % 10 == 0; scale--) {
      digits /= 10;
    }
    unscaled[row] = digits;
    scales[row] = (byte) scale;
    currencies[row] = AmountEncoder.currency(bytes, cell);
  }

  private static BigDecimal shortened(Side side, BigDecimal given) {
    BigDecimal amount = given.stripTrailingZeros();
    if (amount.scale() > Digits.MAX_LONG_DIGITS
        || amount.precision() - Math.min(0, amount.scale()) > Digits.MAX_LONG_DIGITS - 1) {
      throw tooPrecise(side, amount);
    }
    return amount.setScale(Math.max(0, amount.scale()));
  }

  private static BadDataException tooPrecise(Side side, BigDecimal amount) {
    return new BadDataException(
        "--combine works with at most 17 digits, which is too few for the %1$s's %2$s and the amounts beside it. Round that column with --%1$s-add and round()."
            .formatted(Phrases.word(side), Phrases.quoted(amount.toPlainString())));
  }

  private void search(Side side) {
    BitSet unsearched = new BitSet();
    for (int row = 0; row < index.count(side); row++) {
      // Any amount less itself is zero, so zero is neither a whole nor a part.
      if (unscaled[number(side, row)] != 0
          && index.windowSize(side, row) > 0
          && (index.windowSize(side, row) > MAX_WINDOW || !search(side, row))) {
        crowded.set(number(side, row));
        doubtful.set(number(side, row));
        unsearched.set(row, index.windowSize(side, row) > MAX_WINDOW);
      }
    }
    index.inWindowsOf(side, unsearched).stream()
        .forEach(row -> doubtful.set(number(side.other(), row)));
  }

  /**
   * Returns false if the row has too many candidates, which may then be in sets that nobody knows.
   */
  private boolean search(Side side, int row) {
    int whole = number(side, row);
    int count = listCandidates(side, row);
    if (count == 0) {
      return true;
    }

    finest = whole;
    for (int i = 0; i < count; i++) {
      finest = scales[window[i]] > scales[finest] ? window[i] : finest;
    }
    int scale = scales[finest];
    int sign = Long.signum(unscaled[whole]);
    long target = sign * atScale(whole, scale);
    long tolerance =
        grouping.tolerance().signum() == 0
            ? 0
            : grouping
                .tolerance()
                .movePointRight(scale)
                .min(BigDecimal.valueOf(MAX_AMOUNT))
                .longValue();

    for (int i = 0; i < count; i++) {
      amounts[i] = sign * atScale(window[i], scale);
    }
    sort.sort(0, count, Integer::compare);
    int candidates = count;
    while (count > 0 && amounts[0] > 0 && amounts[count - 1] > target + tolerance) {
      count--;
    }
    if (SubsetSums.sets(count, maxParts, MAX_SETS) > MAX_SETS) {
      Arrays.stream(window, 0, count).forEach(doubtful::set);
      return false;
    }
    SubsetSums sets = new SubsetSums(amounts, count, maxParts);
    found = 0;
    sets.forEachBetween(
        target - tolerance,
        target + tolerance,
        maxParts,
        (parts, size, sum) -> note(whole, parts, size));
    if (found == 1 && !isSure(sets, target, tolerance, candidates)) {
      doubtful.set(whole);
    }
    return true;
  }

  private int listCandidates(Side side, int row) {
    int whole = number(side, row);
    int listed = index.candidates(side, row, window);
    int count = 0;
    for (int i = 0; i < listed; i++) {
      int part = number(side.other(), window[i]);
      if (unscaled[part] != 0 && Currencies.agree(currencies[whole], currencies[part])) {
        window[count++] = part;
      }
    }
    return count;
  }

  private long atScale(int row, int scale) {
    long factor = Digits.powerOfTen(scale - scales[row]);
    if (Math.abs(unscaled[row]) > MAX_AMOUNT / factor) {
      throw tooPrecise(
          finest < lefts ? Side.LEFT : Side.RIGHT,
          BigDecimal.valueOf(unscaled[finest], scales[finest]));
    }
    return unscaled[row] * factor;
  }

  private void note(int whole, int[] parts, int size) {
    // One equal amount is no set, but it explains both its rows as well as a set would.
    if (size == 1) {
      equalled.set(whole);
      doubtful.set(whole);
      doubtful.set(window[parts[0]]);
      return;
    }
    if (found++ == 0) {
      System.arraycopy(parts, 0, firstSet, 0, size);
      firstSize = size;
    }
    use(whole);
    for (int i = 0; i < size; i++) {
      use(window[parts[i]]);
      groups.unite(whole, window[parts[i]]);
    }
  }

  private void use(int row) {
    if (inSet.get(row)) {
      doubtful.set(row);
    }
    inSet.set(row);
  }

  private boolean isSure(SubsetSums sets, long target, long tolerance, int candidates) {
    long[] parts = new long[firstSize];
    for (int i = 0; i < firstSize; i++) {
      parts[i] = amounts[firstSet[i]];
      for (int other = 0; other < i; other++) {
        if (!Currencies.agree(
            currencies[window[firstSet[i]]], currencies[window[firstSet[other]]])) {
          return false;
        }
      }
    }
    return new Chance(target, tolerance, Arrays.copyOf(amounts, candidates))
        .isUnlikely(sets, parts);
  }

  /** Returns how many left rows have the amount of one candidate, which is no set. */
  int equalled() {
    return equalled.get(0, lefts).cardinality();
  }

  boolean isInSet(int row) {
    return inSet.get(row);
  }

  boolean isCrowded(int row) {
    return crowded.get(row);
  }

  /** Returns the first left row among all the sets that share rows with a row's. */
  int group(int row) {
    return groups.find(row);
  }

  /** Returns the groups that do not match. Each of the others is one set. */
  BitSet ambiguousGroups() {
    BitSet ambiguous = new BitSet();
    doubtful.stream().filter(inSet::get).forEach(row -> ambiguous.set(group(row)));
    return ambiguous;
  }
}
