package dev.joist.kernel.reconcile;

import dev.joist.job.Side;
import dev.joist.kernel.compare.SortValue;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.PairTest;
import dev.joist.kernel.join.Residual;
import dev.joist.kernel.join.Spill;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.Slice;
import dev.joist.kernel.row.SliceReader;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.stats.JoinStats;
import java.io.Closeable;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOConsumer;

/**
 * The compared values of both sides of one key, sorted externally by one of those values. A left
 * row's candidates are then a contiguous run of the right's. Rows are identified by their position
 * in file order.
 */
final class SpilledCandidates implements Closeable {
  private final JoinCondition condition;
  private final Gaps gaps;
  private final PairTest test;
  private final JoinStats stats;
  private final int part;
  private final long maxBytes;
  private final Supplier<Spill> spills;
  private final SpilledValues lefts;
  private final SpilledValues rights;

  /** Takes a left row, whose matches can be gone through as often as it needs. */
  interface MatchAction {
    void accept(NearEntry left, Matches matches) throws IOException;
  }

  /** The right rows that are near one left row by every value. */
  interface Matches {
    void forEach(IOConsumer<NearEntry> action) throws IOException;
  }

  private interface StretchAction {
    void accept(NearEntry left, SpilledValues.Reader first, long length) throws IOException;
  }

  /** Candidates by the value of this number. */
  SpilledCandidates(
      JoinCondition condition,
      List<BigDecimal> distances,
      int part,
      long maxBytes,
      Supplier<Spill> spills,
      JoinStats stats) {
    this.stats = stats;
    test = new PairTest(condition);
    this.condition = condition;
    gaps = new Gaps(distances);
    this.part = part;
    this.maxBytes = maxBytes;
    this.spills = spills;
    lefts = new SpilledValues(spills.get());
    rights = new SpilledValues(spills.get());
  }

  /** Sorts the rows, and returns how many candidate pairs they make. */
  long load(List<Slice> left, List<Slice> right) throws IOException {
    sort(Side.LEFT, left, lefts);
    sort(Side.RIGHT, right, rights);
    long[] candidates = {0};
    forEachStretch((row, first, length) -> candidates[0] += length);
    return candidates[0];
  }

  private void sort(Side side, List<Slice> slices, SpilledValues into) throws IOException {
    RowLayout layout = condition.layout(side);
    try (EntrySort sort =
        new EntrySort(
            entry -> entry.value(part).high(),
            (one, other) -> one.value(part).compare(other.value(part)),
            maxBytes,
            spills)) {
      SliceReader rows = new SliceReader(slices, layout.newRow());
      Bytes values = new Bytes();
      List<Integer> cells = cellsOf(condition, side);
      for (long number = 0; rows.next(); number++) {
        Row row = rows.row();
        if (layout.canMatch(row)) {
          values.clear();
          for (int cell : cells) {
            values.addWithLength(row.bytes(), Span.start(row.cell(cell)), Span.end(row.cell(cell)));
          }
          sort.add(number, 0, values);
        }
      }
      into.fill(sort.sorted());
    }
  }

  /** Goes through the left rows that have a candidate. */
  void forEachLeft(MatchAction action) throws IOException {
    SpilledValues.Reader right = rights.read();
    forEachStretch(
        (left, first, length) ->
            action.accept(
                left,
                each -> {
                  right.moveTo(first);
                  for (long i = 0; i < length; i++, right.advance()) {
                    if (isNear(left, right.entry)) {
                      each.accept(right.entry);
                    }
                  }
                }));
  }

  private boolean isNear(NearEntry left, NearEntry right) {
    for (int other = 0; other < gaps.parts(); other++) {
      if (other != part && !gaps.isNear(other, left.value(other), right.value(other))) {
        return false;
      }
    }
    return test.passesAll()
        || test.passes(
            left.bytes(), left.span(gaps.parts()), right.bytes(), right.span(gaps.parts()), stats);
  }

  /** Returns the cells that an entry has: the compared values, and then what a residual needs. */
  static List<Integer> cellsOf(JoinCondition condition, Side side) {
    Residual residual = condition.residual();
    return Stream.concat(
            condition.layout(side).comparedCells().stream(),
            residual == null ? Stream.of() : Stream.of(residual.cell(side)))
        .toList();
  }

  private void forEachStretch(StretchAction action) throws IOException {
    SpilledValues.Reader lower = rights.read();
    SpilledValues.Reader upper = rights.read();
    for (SpilledValues.Reader left = lefts.read(); left.hasEntry(); left.advance()) {
      SortValue value = left.entry.value(part);
      while (lower.hasEntry() && lies(lower, value) < 0) {
        lower.advance();
      }
      while (upper.hasEntry() && lies(upper, value) <= 0) {
        upper.advance();
      }
      if (upper.passed() > lower.passed()) {
        action.accept(left.entry, lower, upper.passed() - lower.passed());
      }
    }
  }

  /**
   * Returns a negative number, zero or a positive number if a right row lies below, within or above
   * the band around a value.
   */
  private int lies(SpilledValues.Reader right, SortValue value) {
    SortValue own = right.entry.value(part);
    return gaps.isNear(part, value, own) ? 0 : own.compare(value);
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(lefts, rights);
  }
}
