package dev.joist.kernel.stats;

import dev.joist.kernel.row.BadValueException;
import java.io.Serializable;
import java.util.Collections;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;

/**
 * The rows that proved bad only after they had entered a join, in an expression on a pair or on the
 * result. It keeps the first by file and line, which are the same however the rows were split.
 */
public final class LateFaults implements Serializable {
  private static final long serialVersionUID = 1;

  /** The most that a job can set aside. Each task of its next pipeline is told of them all. */
  public static final int MAX_SET_ASIDE = 100_000;

  private final TreeMap<RowAddress, BadValueException> first = new TreeMap<>();
  private int capacity;
  private boolean sawGoodRow;
  private boolean hasUntracedRow;

  /** Notes a bad row, and keeps at most so many. */
  public void add(RowAddress row, Supplier<BadValueException> fault, int most) {
    capacity = Math.max(capacity, most);
    if ((first.size() < capacity || row.compareTo(first.lastKey()) < 0)
        && !first.containsKey(row)) {
      first.put(row, fault.get());
      if (first.size() > capacity) {
        first.pollLastEntry();
      }
    }
  }

  /** Notes a bad row that carries no address. */
  public void noteUntracedRow() {
    hasUntracedRow = true;
  }

  public boolean hasUntracedRow() {
    return hasUntracedRow;
  }

  public void noteGoodRow() {
    sawGoodRow = true;
  }

  public void add(LateFaults other) {
    other.first.forEach((row, fault) -> add(row, () -> fault, other.capacity));
    sawGoodRow |= other.sawGoodRow;
    hasUntracedRow |= other.hasUntracedRow;
  }

  public SortedMap<RowAddress, BadValueException> rows() {
    return Collections.unmodifiableSortedMap(first);
  }

  /** Returns whether the expressions had a value for any row at all. */
  public boolean sawGoodRow() {
    return sawGoodRow;
  }
}
