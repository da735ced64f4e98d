package dev.joist.kernel.join;

import static java.util.Objects.requireNonNull;

import dev.joist.job.Side;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.RowTemplate;
import dev.joist.kernel.row.Span;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Passes the result of one probe batch to the next join as a batch of records, with one cell for
 * each stretch of the templates. A stretch that is exactly one cell of either row is pointed at,
 * not copied.
 */
final class RowForwarder implements MatchWriter.BatchForwarder {
  private final Side probeSide;
  private final List<RowTemplate> ifMatched;
  private final @Nullable List<RowTemplate> ifUnmatched;

  /** For each stretch, the probe row's cell that it is, or {@link RowTemplate#NO_CELL}. */
  private final int[] probeCells;

  /** For each stretch, the partner's cell that it is. Usable only if every row has a partner. */
  private final int[] partnerCells;

  private final RowBatch records;
  private final RowBatch.Sink next;
  private final Bytes written = new Bytes();

  RowForwarder(OutputTemplates templates, Side probeSide, RowBatch.Sink next) {
    this.probeSide = probeSide;
    this.next = next;
    RowTemplate alone = templates.side(probeSide).unmatched();
    ifMatched = requireNonNull(templates.pair()).stretches();
    ifUnmatched = alone == null ? null : alone.stretches();
    probeCells = new int[ifMatched.size()];
    for (int i = 0; i < probeCells.length; i++) {
      int cell = ifMatched.get(i).onlyCell(probeSide);
      boolean always = ifUnmatched == null || ifUnmatched.get(i).onlyCell(probeSide) == cell;
      probeCells[i] = always ? cell : RowTemplate.NO_CELL;
    }
    partnerCells =
        ifMatched.stream().mapToInt(stretch -> stretch.onlyCell(probeSide.other())).toArray();
    records = new RowBatch(probeCells.length);
  }

  @Override
  public void forward(RowBatch probed, RowBatch partners, long rows, long matched)
      throws IOException {
    records.begin(Long.bitCount(rows), probed.keyBytes());
    written.clear();
    RowBatch left = probeSide == Side.LEFT ? probed : partners;
    RowBatch right = probeSide == Side.LEFT ? partners : probed;
    for (int cell = 0; cell < probeCells.length; cell++) {
      if (probeCells[cell] != RowTemplate.NO_CELL) {
        records.setCells(cell, probed, probeCells[cell], rows);
      } else if (partnerCells[cell] != RowTemplate.NO_CELL && rows == matched) {
        records.setCells(cell, partners, partnerCells[cell], rows);
      } else if (partnerCells[cell] != RowTemplate.NO_CELL
          && matched != 0
          && ifUnmatched != null
          && ifUnmatched.get(cell).isConstant()) {
        copy(cell, ifUnmatched.get(cell), partners, rows, matched);
      } else {
        write(cell, left, right, rows, matched);
      }
    }
    next.accept(records);
  }

  /** Copies a cell of each partner. The rows that have none share one constant. */
  private void copy(int cell, RowTemplate absent, RowBatch partners, long rows, long matched) {
    int first = written.size();
    absent.write(partners, partners, 0, written);
    long constant = Span.of(first, written.size());
    byte[] bytes = partners.cellBytes(partnerCells[cell]);
    int record = 0;
    for (long rest = rows; rest != 0; rest &= rest - 1) {
      int row = Long.numberOfTrailingZeros(rest);
      // No branch, since which rows have a partner is hard to predict.
      long present = -((matched >>> row) & 1);
      long span = partners.cell(partnerCells[cell], row) & present;
      int start = written.size();
      written.add(bytes, Span.start(span), Span.end(span));
      records.setCell(
          cell, record++, (Span.of(start, written.size()) & present) | (constant & ~present));
    }
    records.moveCells(cell, written.array());
  }

  private void write(int cell, RowBatch left, RowBatch right, long rows, long matched) {
    RowTemplate pair = ifMatched.get(cell);
    RowTemplate alone = ifUnmatched == null ? pair : ifUnmatched.get(cell);
    int record = 0;
    for (long rest = rows; rest != 0; rest &= rest - 1) {
      int row = Long.numberOfTrailingZeros(rest);
      int start = written.size();
      (((matched >>> row) & 1) == 0 ? alone : pair).write(left, right, row, written);
      records.setCell(cell, record++, Span.of(start, written.size()));
    }
    records.moveCells(cell, written.array());
  }
}
