package dev.joist.kernel.stats;

import dev.joist.kernel.key.SuspectKeys;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.RowBatch;
import dev.joist.report.KeySpread;
import dev.joist.report.SideReport;
import dev.joist.report.Totals;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/** The counts of one side of a join. */
public final class SideStats implements Serializable {
  private static final long serialVersionUID = 1L;

  private final KeyExamples unmatchedExamples = new KeyExamples();
  private final KeyExamples multipleExamples = new KeyExamples();
  private final KeyExamples roundedExamples = new KeyExamples();
  private final KeyExamples surplusExamples = new KeyExamples();

  /**
   * For each column that is added up, the total of the unmatched rows and then that of the matched.
   */
  private final ArrayList<Total> totals = new ArrayList<>();

  private final TreeMap<String, TreeSet<Integer>> currenciesMeetingNumbers = new TreeMap<>();

  private long surplus;
  private final RowTally unbalanced = new RowTally();
  private final RowTally ambiguous = new RowTally();
  private long crowded;
  private boolean hasNullMark;
  private long rows;
  private long unmatched;
  private long missingKey;
  private long multiple;
  private long noKey;
  private long outOfRange;

  /** Counts a row whose matches are all known. {@code matches} need only be exact for 0 and 1. */
  public void count(Row row, long matches) {
    count(row, matches, 1);
  }

  /** Likewise, for so many rows that have its key. */
  public void count(Row row, long matches, long times) {
    rows += times;
    if (row.isMissing()) {
      missingKey += times;
      hasNullMark |= SuspectKeys.hasNullMark(row.bytes(), row.labelSpan());
    }
    if (row.isRounded()) {
      roundedExamples.offer(row);
    }
    if (matches == 0) {
      unmatched += times;
      unmatchedExamples.offer(row);
    } else if (matches > 1) {
      multiple += times;
      multipleExamples.offer(row);
    }
  }

  /** Counts a batch, given the rows that have a match and those that have several. */
  public void count(RowBatch batch, long matched, long several) {
    rows += batch.count();
    missingKey += Long.bitCount(batch.missing());
    unmatched += batch.count() - Long.bitCount(matched);
    multiple += Long.bitCount(several);
    unmatchedExamples.offer(batch, batch.all() & ~matched);
    multipleExamples.offer(batch, several);
    roundedExamples.offer(batch, batch.rounded());
    hasNullMark = hasNullMark || SuspectKeys.hasNullMark(batch);
  }

  /** Likewise, where each row stands for so many that have its key. */
  public void count(RowBatch batch, long matched, long several, IntToLongFunction times) {
    count(batch, matched, several);
    for (int row = 0; row < batch.count(); row++) {
      long more = times.applyAsLong(row) - 1;
      rows += more;
      missingKey += more * (batch.missing() >>> row & 1);
      unmatched += more * (~matched >>> row & 1);
      multiple += more * (several >>> row & 1);
    }
  }

  /** Counts rows that have a usual key, and one match. */
  public void countMatched(long count) {
    rows += count;
  }

  public boolean hasRounded() {
    return !roundedExamples.keys().isEmpty();
  }

  /** Returns whether a key was missing because it is a database's mark for null. */
  public boolean hasNullMark() {
    return hasNullMark;
  }

  public void countMisses(int withoutKey, int withKey) {
    noKey += withoutKey;
    outOfRange += withKey;
  }

  public void countSurplus(Row row) {
    surplus++;
    surplusExamples.offer(row);
  }

  /** Returns the unmatched rows of groups whose totals differ. */
  public RowTally unbalanced() {
    return unbalanced;
  }

  /** Returns the unmatched rows of sets that add up, but are not sure. */
  public RowTally ambiguous() {
    return ambiguous;
  }

  /** Counts an unmatched row that had too many candidates to be searched. */
  public void countCrowded() {
    crowded++;
  }

  /** Adds a row's cell to the total of one of the columns that are added up. */
  public void sum(int column, boolean matched, byte[] bytes, long cell) {
    total(2 * column + (matched ? 1 : 0)).add(bytes, cell);
  }

  /** Returns the marks of the currencies in one of the columns that are added up. */
  public SortedSet<Integer> currencies(int column) {
    SortedSet<Integer> marks = new TreeSet<>(total(2 * column).currencies());
    marks.addAll(total(2 * column + 1).currencies());
    return marks;
  }

  /**
   * Returns the marks of a text column's amounts that matched a computed number, to read or to add
   * to.
   */
  public Set<Integer> currenciesMeetingNumbers(String column) {
    return currenciesMeetingNumbers.computeIfAbsent(column, absent -> new TreeSet<>());
  }

  private Total total(int index) {
    while (totals.size() <= index) {
      totals.add(new Total());
    }
    return totals.get(index);
  }

  void add(SideStats other) {
    unbalanced.add(other.unbalanced);
    ambiguous.add(other.ambiguous);
    crowded += other.crowded;
    surplus += other.surplus;
    other.currenciesMeetingNumbers.forEach(
        (column, marks) -> currenciesMeetingNumbers(column).addAll(marks));
    hasNullMark |= other.hasNullMark;
    surplusExamples.add(other.surplusExamples);
    for (int i = 0; i < other.totals.size(); i++) {
      total(i).add(other.totals.get(i));
    }
    noKey += other.noKey;
    outOfRange += other.outOfRange;
    rows += other.rows;
    unmatched += other.unmatched;
    missingKey += other.missingKey;
    multiple += other.multiple;
    unmatchedExamples.add(other.unmatchedExamples);
    multipleExamples.add(other.multipleExamples);
    roundedExamples.add(other.roundedExamples);
  }

  /**
   * Adds the rows that ended in one pass of this join: those that matched and, in the last, all the
   * others. The key of the first pass is the one that counts as missing or not.
   */
  void addPass(SideStats pass, boolean isFirst, boolean isLast) {
    long missing = isFirst ? pass.missingKey : missingKey;
    if (isLast) {
      add(pass);
    } else {
      rows += pass.rows - pass.unmatched;
      multiple += pass.multiple;
      multipleExamples.add(pass.multipleExamples);
      roundedExamples.add(pass.roundedExamples);
      for (int matched = 1; matched < pass.totals.size(); matched += 2) {
        total(matched).add(pass.totals.get(matched));
      }
    }
    missingKey = missing;
    hasNullMark |= pass.hasNullMark;
    surplus = 0;
    noKey = 0;
    outOfRange = 0;
  }

  public long matched() {
    return rows - unmatched;
  }

  public long rows() {
    return rows;
  }

  public SideReport report(
      String name, List<String> on, List<String> summed, @Nullable KeySpread keys) {
    Map<String, Totals> sums = new LinkedHashMap<>();
    for (int column = 0; column < summed.size(); column++) {
      BigDecimal ofUnmatched = total(2 * column).value();
      BigDecimal ofMatched = total(2 * column + 1).value();
      int scale = Math.max(ofMatched.scale(), ofUnmatched.scale());
      sums.put(
          summed.get(column), new Totals(ofMatched.setScale(scale), ofUnmatched.setScale(scale)));
    }
    return new SideReport(
        name,
        on,
        rows,
        rows - unmatched,
        unmatched,
        missingKey,
        multiple,
        unmatchedExamples.keys(),
        multipleExamples.keys(),
        keys,
        roundedExamples.keys(),
        noKey,
        outOfRange,
        surplus,
        surplus == 0 ? List.of() : surplusExamples.keys(),
        sums,
        unbalanced.report(sums),
        ambiguous.report(sums),
        crowded);
  }
}
