package dev.joist.kernel.reconcile;

import dev.joist.job.BadDataException;
import dev.joist.job.Side;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.MatchConsumer;
import dev.joist.kernel.join.Selection;
import dev.joist.kernel.key.Currencies;
import dev.joist.kernel.key.CurrencyEncoder;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.stats.JoinStats;
import dev.joist.words.Phrases;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;

/**
 * Ends the run at a pair that matches on amounts in different currencies, and passes on the rest.
 */
public final class CurrencyCheck implements MatchConsumer {
  private static final int MAX_REMEMBERED_KEYS = 1 << 13;

  private final MatchConsumer out;
  private final List<Amount> lefts;
  private final List<Amount> rights;

  /** Whether the matcher calls {@link #skipPairs}, so that unwanted pairs need not be made. */
  private final boolean matchesWholeKeys;

  /** A cache of recent keys. For each, it has one matching row per distinct set of currencies. */
  private final Map<ByteBuffer, List<Row>> samples = new HashMap<>();

  private final JoinCondition condition;

  /**
   * One side of a pair of amounts.
   *
   * @param isNumber whether it is computed, so that its currencies are known only after the run
   */
  private record Amount(int cell, String name, boolean isNumber) {
    int mark(Row row) {
      return CurrencyEncoder.mark(row.bytes(), row.cell(cell));
    }

    int mark(RowBatch rows, int row) {
      return CurrencyEncoder.mark(rows.cellBytes(cell), rows.cell(cell, row));
    }

    String describe(Row row) {
      return Phrases.quoted(CurrencyEncoder.amount(row.bytes(), row.cell(cell)).strip())
          + " in "
          + Phrases.quoted(name);
    }
  }

  private CurrencyCheck(int join, JoinCondition condition, MatchConsumer out) {
    this.condition = condition;
    this.out = out;
    lefts = amounts(join, condition.left());
    rights = amounts(join, condition.right());
    matchesWholeKeys =
        condition.needs().keysDecide() && condition.selection() instanceof Selection.All;
  }

  /** Returns a consumer with the check before it, if the join of this number matches on amounts. */
  public static MatchConsumer before(MatchConsumer out, int join, JoinCondition condition) {
    return amounts(join, condition.left()).isEmpty()
        ? out
        : new CurrencyCheck(join, condition, out);
  }

  /** In a chain, rows also carry the cells of later joins. */
  private static List<Amount> amounts(int join, RowLayout layout) {
    Map<Integer, Amount> byPlace = new TreeMap<>();
    for (int cell = 0; cell < layout.cells().size(); cell++) {
      if (layout.cells().get(cell).encoder() instanceof CurrencyEncoder encoder
          && encoder.column().join() == join) {
        byPlace.put(
            encoder.column().place(),
            new Amount(
                cell,
                encoder.column().name(),
                layout.cells().get(cell).forms().get(0).type().isNumber()));
      }
    }
    return List.copyOf(byPlace.values());
  }

  private boolean agree(int amount, int left, int right) {
    if (left != Currencies.NONE && rights.get(amount).isNumber()) {
      stats().side(Side.LEFT).currenciesMeetingNumbers(lefts.get(amount).name()).add(left);
    } else if (right != Currencies.NONE && lefts.get(amount).isNumber()) {
      stats().side(Side.RIGHT).currenciesMeetingNumbers(rights.get(amount).name()).add(right);
    }
    return Currencies.agree(left, right);
  }

  private void check(Row left, Row right) {
    for (int i = 0; i < lefts.size(); i++) {
      int one = lefts.get(i).mark(left);
      int other = rights.get(i).mark(right);
      if (!agree(i, one, other)) {
        throw new BadDataException(
            ("The left's %s would match the right's %s, but %s and %s are different currencies."
                    + " Add the column that names the currency to --on, or take one currency at a"
                    + " time with --where. If there is no such column, split the inputs by currency.")
                .formatted(
                    lefts.get(i).describe(left),
                    rights.get(i).describe(right),
                    Currencies.text(one),
                    Currencies.text(other)));
      }
    }
  }

  @Override
  public boolean wantsPairs(long count) {
    return out.wantsPairs(count) || !matchesWholeKeys;
  }

  @Override
  public void pair(Row left, Row right) throws IOException {
    check(left, right);
    out.pair(left, right);
  }

  /**
   * Checks a row against a cached sample of its key's matches. Reading all the matches for every
   * row would take quadratic time.
   */
  @Override
  public void skipPairs(Side side, Row row, Matches matches) throws IOException {
    if (marks(side, row).stream().allMatch(mark -> mark == Currencies.NONE)
        && (side == Side.LEFT ? lefts : rights).stream().noneMatch(Amount::isNumber)) {
      return;
    }
    ByteBuffer key = ByteBuffer.wrap(row.key());
    List<Row> others = samples.get(key);
    if (others == null) {
      if (samples.size() == MAX_REMEMBERED_KEYS) {
        samples.clear();
      }
      others = sample(side.other(), matches);
      samples.put(key, others);
    }
    for (Row other : others) {
      check(side == Side.LEFT ? row : other, side == Side.LEFT ? other : row);
    }
  }

  private List<Row> sample(Side side, Matches matches) throws IOException {
    Set<List<Integer>> seen = new HashSet<>();
    List<Row> sample = new ArrayList<>();
    matches.forEach(
        match -> {
          if (seen.add(marks(side, match))) {
            Row copy = condition.layout(side).newRow();
            copy.read(match.copy(), 0);
            sample.add(copy);
          }
        });
    return sample;
  }

  private List<Integer> marks(Side side, Row row) {
    return (side == Side.LEFT ? lefts : rights).stream().map(amount -> amount.mark(row)).toList();
  }

  @Override
  public void pairAndComplete(
      Side side, RowBatch rows, RowBatch partners, long matched, long multiple) throws IOException {
    rows.encodeCells();
    RowBatch left = side == Side.LEFT ? rows : partners;
    RowBatch right = side == Side.LEFT ? partners : rows;
    for (int i = 0; i < lefts.size(); i++) {
      for (long rest = matched; rest != 0; rest &= rest - 1) {
        int row = Long.numberOfTrailingZeros(rest);
        if (!agree(i, lefts.get(i).mark(left, row), rights.get(i).mark(right, row))) {
          check(left.row(row), right.row(row));
        }
      }
    }
    out.pairAndComplete(side, rows, partners, matched, multiple);
  }

  @Override
  public void completeWithTotals(RowBatch rows, RowBatch totals, long matched, long multiple)
      throws IOException {
    out.completeWithTotals(rows, totals, matched, multiple);
  }

  @Override
  public BiConsumer<Row, Row> inspector() {
    return this::check;
  }

  @Override
  public void chosenAlone(Row right, boolean tied) throws IOException {
    out.chosenAlone(right, tied);
  }

  @Override
  public void complete(Side side, Row row, long matches) throws IOException {
    out.complete(side, row, matches);
  }

  @Override
  public void complete(Side side, RowBatch rows, long matched, long multiple) throws IOException {
    out.complete(side, rows, matched, multiple);
  }

  @Override
  public JoinStats stats() {
    return out.stats();
  }
}
