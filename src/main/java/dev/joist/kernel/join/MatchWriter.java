package dev.joist.kernel.join;

import static java.util.Objects.requireNonNull;

import dev.joist.job.Side;
import dev.joist.kernel.row.ColumnSink;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.RowBuffer;
import dev.joist.kernel.row.RowTarget;
import dev.joist.kernel.row.RowTarget.Owner;
import dev.joist.kernel.row.RowTemplate;
import dev.joist.kernel.stats.JoinStats;
import dev.joist.kernel.stats.SideStats;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Counts matches, and writes the rows that they give. Every strategy ends here. */
public final class MatchWriter implements MatchConsumer {
  private final OutputTemplates all;
  private final @Nullable RowTemplate pair;
  private final JoinStats stats;
  private final OneSide left;
  private final OneSide right;
  private final long maxRows;
  private final @Nullable RowTarget changes;
  private @Nullable RowTarget result;
  private @Nullable BatchForwarder forwarder;
  private @Nullable BatchForwarder columnForwarder;

  /** Takes the result of a whole batch, in place of the result's buffer. */
  interface BatchForwarder {
    /**
     * Forwards a set of probe rows. Those in {@code matched} are paired with the partner at the
     * same index.
     */
    void forward(RowBatch probed, RowBatch partners, long rows, long matched) throws IOException;
  }

  private record OneSide(
      Owner owner,
      OutputTemplates.OneSide templates,
      SideStats stats,
      @Nullable RowTarget setAside) {}

  /**
   * A writer that only counts the rows of any output that has no buffer.
   *
   * @param maxRows once the stats have more rows than this, the result is only counted
   */
  public MatchWriter(
      OutputTemplates templates,
      JoinStats stats,
      Map<OutputKind, ? extends RowTarget> outputs,
      long maxRows) {
    all = templates;
    pair = templates.pair();
    this.stats = stats;
    this.maxRows = maxRows;
    result = outputs.get(OutputKind.RESULT);
    changes = outputs.get(OutputKind.CHANGES);
    left = side(Side.LEFT, templates, stats, outputs);
    right = side(Side.RIGHT, templates, stats, outputs);
  }

  private static OneSide side(
      Side side,
      OutputTemplates templates,
      JoinStats stats,
      Map<OutputKind, ? extends RowTarget> outputs) {
    return new OneSide(
        Owner.of(side),
        templates.side(side),
        stats.side(side),
        outputs.get(OutputKind.unmatched(side)));
  }

  /**
   * Makes this writer forward whole batches of the result to the next join where it can. The
   * templates must consist of length-prefixed stretches. Other rows still go through the result's
   * buffer, and the order is kept.
   *
   * @param probeSide the side whose batches this writer is given
   */
  public void forwardResult(Side probeSide, RowBatch.Sink records) {
    forwarder = pair == null ? null : new RowForwarder(all, probeSide, records);
  }

  /**
   * Makes this writer forward the result as columns for each left batch that {@link
   * RowBatch#hasColumns}. The order is kept. The join must not need any encoded cell of those rows.
   */
  public void forwardColumns(ColumnSink columns) {
    columnForwarder = new ColumnForwarder(all, columns);
  }

  /**
   * Stops writing the result but keeps counting it. Used once the result has more rows than may be
   * published.
   */
  public void stopWritingResult() {
    result = null;
  }

  @Override
  public boolean wantsPairs(long count) {
    if (pair == null) {
      return false;
    }
    count(count);
    return result != null;
  }

  /**
   * Counts and writes a result row through the caller's template, as a diff does.
   *
   * @param own the row of {@code side} whose position in the order the new row takes
   */
  public void writeRow(RowTemplate template, Row leftRow, Row rightRow, Side side, Row own)
      throws IOException {
    count(1);
    if (result != null) {
      result.write(template, leftRow, rightRow, Owner.of(side), own);
    }
  }

  /** Likewise for a set of left rows, which are written alone. */
  public void writeRows(RowTemplate template, RowBatch lefts, long rows) throws IOException {
    count(Long.bitCount(rows));
    if (result != null && rows != 0) {
      result.write(template, lefts, lefts, rows, Owner.LEFT);
    }
  }

  /** Writes a made row to the file of changes, at the position of a side's row. */
  public void writeChange(RowTemplate template, Row made, Side side, Row own) throws IOException {
    if (changes != null) {
      changes.write(template, own, made, Owner.of(side), own);
    }
  }

  private void count(long rows) {
    stats.countOutput(rows);
    if (stats.outputRows() > maxRows) {
      stopWritingResult();
    }
  }

  @Override
  public void pair(Row leftRow, Row rightRow) throws IOException {
    if (pair != null && result != null) {
      result.write(pair, leftRow, rightRow, Owner.PAIR, leftRow);
    }
  }

  @Override
  public void complete(Side side, Row row, long matches) throws IOException {
    OneSide own = side == Side.LEFT ? left : right;
    own.stats().count(row, matches);
    OutputTemplates.OneSide templates = own.templates();
    for (int column = 0; column < templates.summedCells().size(); column++) {
      own.stats()
          .sum(column, matches > 0, row.bytes(), row.cell(templates.summedCells().get(column)));
    }
    RowTemplate alone = matches == 0 ? templates.unmatched() : templates.matched();
    if (alone != null) {
      count(1);
      writeAlone(alone, own, row, result);
    }
    if (own.setAside() != null && matches == 0) {
      writeAlone(templates.setAside(), own, row, own.setAside());
    }
  }

  @Override
  public void complete(Side side, RowBatch rows, long matched, long multiple) throws IOException {
    OneSide own = side == Side.LEFT ? left : right;
    writeResult(own.templates().matched(), own.owner(), own, rows, rows, rows, matched);
    countAndSetAside(own, rows, matched, multiple);
  }

  @Override
  public void pairAndComplete(
      Side side, RowBatch rows, RowBatch partners, long matched, long multiple) throws IOException {
    if (pair == null) {
      complete(side, rows, matched, multiple);
      return;
    }
    OneSide own = side == Side.LEFT ? left : right;
    RowTemplate alone = own.templates().unmatched();
    // A forwarder holds all the partners' bytes at once, where a buffer passes them on as it fills.
    BatchForwarder whole = rows.hasColumns() ? columnForwarder : forwarder;
    if (whole != null && result != null && partners.sizeBytes() <= RowBuffer.BATCH_BYTES) {
      long written = alone == null ? matched : rows.all();
      result.flush();
      count(Long.bitCount(written));
      whole.forward(rows, partners, written, matched);
    } else if (side == Side.LEFT) {
      rows.encodeCells();
      // Each of these left rows has no other pair.
      writeResult(pair, Owner.LEFT, own, rows, rows, partners, matched);
    } else {
      writeResult(pair, Owner.PAIR, own, rows, partners, rows, matched);
    }
    countAndSetAside(own, rows, matched, multiple);
  }

  private void writeResult(
      @Nullable RowTemplate ifMatched,
      Owner ofMatched,
      OneSide own,
      RowBatch rows,
      RowBatch lefts,
      RowBatch rights,
      long matched)
      throws IOException {
    RowTemplate ifUnmatched = own.templates().unmatched();
    long written =
        (ifMatched == null ? 0 : matched) | (ifUnmatched == null ? 0 : rows.all() & ~matched);
    count(Long.bitCount(written));
    // Write each run of matched or unmatched rows with one call, which keeps their order.
    for (long rest = written; rest != 0 && result != null; ) {
      boolean isMatched = (Long.lowestOneBit(rest) & matched) != 0;
      long others = rest & (isMatched ? ~matched : matched);
      long run = rest & (Long.lowestOneBit(others) - 1);
      result.write(
          requireNonNull(isMatched ? ifMatched : ifUnmatched),
          lefts,
          rights,
          run,
          isMatched ? ofMatched : own.owner());
      rest ^= run;
    }
  }

  private static void countAndSetAside(OneSide own, RowBatch rows, long matched, long multiple)
      throws IOException {
    own.stats().count(rows, matched, multiple);
    OutputTemplates.OneSide templates = own.templates();
    for (int column = 0; column < templates.summedCells().size(); column++) {
      int cell = templates.summedCells().get(column);
      for (int row = 0; row < rows.count(); row++) {
        own.stats()
            .sum(column, (matched >>> row & 1) != 0, rows.cellBytes(cell), rows.cell(cell, row));
      }
    }
    if (own.setAside() != null && templates.setAside() != null) {
      own.setAside().write(templates.setAside(), rows, rows, rows.all() & ~matched, own.owner());
    }
  }

  private static void writeAlone(
      @Nullable RowTemplate template, OneSide own, Row row, @Nullable RowTarget to)
      throws IOException {
    if (template != null && to != null) {
      to.write(template, row, row, own.owner(), row);
    }
  }

  @Override
  public JoinStats stats() {
    return stats;
  }
}
