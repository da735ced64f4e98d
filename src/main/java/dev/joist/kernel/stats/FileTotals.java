package dev.joist.kernel.stats;

import dev.joist.kernel.key.AmountEncoder;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.Span;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The sums of one file's amount columns, and its last row that has an amount. Together they show
 * whether that row is a totals row. The instances of a file's splits can be merged in any order.
 */
public final class FileTotals implements Serializable {
  private static final long serialVersionUID = 1L;

  /**
   * The precision at which a total is compared. A spreadsheet adds in binary and rounds each value
   * to 15 digits, so its last digits may differ.
   */
  private static final MathContext SURE_DIGITS = new MathContext(13);

  private static final int CENTS = 2;

  private final int[] cells;
  private final Total[] sums;
  private final @Nullable BigDecimal[] last;
  private final int split;

  /** How many rows have an amount. */
  private long rows;

  private boolean lastLacksKey;
  private byte[] lastKey = new byte[0];

  /** Totals of the amounts that rows have in a layout, for the split of this number. */
  public FileTotals(RowLayout layout, int split) {
    this.split = split;
    cells = amountCells(layout).stream().mapToInt(Integer::intValue).toArray();
    sums = new Total[cells.length];
    Arrays.setAll(sums, column -> new Total());
    last = new BigDecimal[cells.length];
  }

  /** Returns the cells of a layout that are added up. */
  public static List<Integer> amountCells(RowLayout layout) {
    return IntStream.range(0, layout.cells().size())
        .filter(cell -> layout.cells().get(cell).encoder() instanceof AmountEncoder)
        .boxed()
        .toList();
  }

  /** Adds the next rows of its split. */
  public void add(RowBatch batch) {
    int end = lastWithAmount(batch);
    if (end < 0) {
      return;
    }
    for (int column = 0; column < cells.length; column++) {
      byte[] bytes = batch.cellBytes(cells[column]);
      for (int row = 0; row <= end; row++) {
        sums[column].add(bytes, batch.cell(cells[column], row));
      }
      long cell = batch.cell(cells[column], end);
      last[column] = Span.length(cell) == 0 ? null : AmountEncoder.amount(bytes, cell);
    }
    rows += Long.bitCount(withAmount(batch));
    lastLacksKey = (batch.missing() >>> end & 1) != 0;
    long label = batch.labelSpan(end);
    lastKey = Arrays.copyOfRange(batch.keyBytes(), Span.start(label), Span.end(label));
  }

  /** Returns the last row of a batch that has an amount, or -1. */
  public int lastWithAmount(RowBatch batch) {
    return Long.SIZE - 1 - Long.numberOfLeadingZeros(withAmount(batch));
  }

  private long withAmount(RowBatch batch) {
    long filled = 0;
    for (int cell : cells) {
      filled |= batch.all() & ~batch.emptyCells(cell);
    }
    return filled;
  }

  /** Returns the totals of both, and changes neither. */
  public FileTotals plus(FileTotals other) {
    return new FileTotals(
        rows == 0 || (other.rows > 0 && other.split > split) ? other : this, this, other);
  }

  private FileTotals(FileTotals later, FileTotals one, FileTotals other) {
    cells = later.cells;
    last = later.last;
    split = later.split;
    lastLacksKey = later.lastLacksKey;
    lastKey = later.lastKey;
    rows = one.rows + other.rows;
    sums = new Total[cells.length];
    for (int column = 0; column < sums.length; column++) {
      sums[column] = new Total();
      sums[column].add(one.sums[column]);
      sums[column].add(other.sums[column]);
    }
  }

  public boolean lastLacksKey() {
    return lastLacksKey;
  }

  /** Returns the last row's key, as a label. */
  public byte[] lastKey() {
    return lastKey.clone();
  }

  public boolean endsLike(FileTotals other) {
    return Arrays.equals(last, other.last);
  }

  /**
   * Returns an amount in the last row that equals the sum of the rest of its column, if there is
   * one. A non-zero amount is preferred.
   */
  public Optional<BigDecimal> totalInLastRow() {
    BigDecimal found = null;
    for (int column = 0; column < cells.length && rows > 1; column++) {
      BigDecimal amount = last[column];
      if (amount != null
          && (found == null || found.signum() == 0)
          && shows(amount, sums[column].value().subtract(amount))) {
        found = amount;
      }
    }
    return Optional.ofNullable(found);
  }

  /** Returns whether an amount is a total as a spreadsheet may show it. */
  public static boolean shows(BigDecimal amount, BigDecimal total) {
    return amount.round(SURE_DIGITS).compareTo(total.round(SURE_DIGITS)) == 0
        || (amount.scale() >= CENTS
            && amount.compareTo(total.setScale(amount.scale(), RoundingMode.HALF_UP)) == 0);
  }
}
