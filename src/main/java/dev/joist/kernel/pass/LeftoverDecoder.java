package dev.joist.kernel.pass;

import dev.joist.kernel.key.Readings;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.key.VectorEncoder;
import dev.joist.kernel.row.BadValueException;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.stats.LateFaults;
import dev.joist.kernel.stats.RowAddress;
import java.io.IOException;
import java.util.List;

/**
 * Turns the rows that one pass has left into rows of the next. The cells that they keep are only
 * pointed at. The key and the other cells are made of the {@link PendingValues}. For one thread.
 */
public final class LeftoverDecoder {
  private final Handover handover;
  private final int firstHead;
  private final RowLayout own;
  private final LateFaults faults;
  private final RowBatch.Sink out;
  private final RowBatch stored;
  private final RowBatch rows;
  private final PendingColumns columns;
  private final VectorEncoder encoder;
  private final Bytes heads = new Bytes();
  private long refused;

  /** A decoder of rows that are wanted in this layout. */
  public LeftoverDecoder(
      Handover handover, RowLayout wanted, LateFaults faults, RowBatch.Sink out) {
    this.handover = handover;
    this.faults = faults;
    this.out = out;
    firstHead = wanted.numberOf(PassRole.FIRST_HEAD);
    stored = handover.stored().newBatch();
    rows = wanted.newBatch();
    columns = new PendingColumns(handover.pending(), handover.stored(), stored);
    int shared = handover.sharedCells();
    own =
        new RowLayout(
            wanted.key(),
            wanted.cells().subList(shared, wanted.cells().size()),
            false,
            RowLayout.Keys.ACTUAL,
            wanted.comparedCells().stream()
                .filter(cell -> cell >= shared)
                .map(cell -> cell - shared)
                .toList());
    encoder = new VectorEncoder(own, columns::column);
  }

  public void decode(Bytes records) throws IOException {
    for (int at = 0; at < records.size(); ) {
      at = stored.read(records, at);
      for (int first = 0; first < stored.count(); ) {
        int end = columns.fill(first);
        encode(first, end);
        first = end;
      }
    }
  }

  private void encode(int first, int end) throws IOException {
    refused = 0;
    long run = -1L >>> (Long.SIZE - (end - first));
    encoder.encode(
        end - first,
        0,
        null,
        made -> passOn(made, (run & ~refused) << first),
        (row, bad) -> {
          refused |= 1L << row;
          List<RowAddress> addresses = columns.addresses(first + row);
          if (addresses.isEmpty()) {
            faults.noteUntracedRow();
          } else {
            faults.add(blame(addresses, row), () -> bad, handover.pending().maxFaults());
          }
        });
  }

  private void passOn(RowBatch made, long kept) throws IOException {
    faults.noteGoodRow();
    rows.selectKeys(made);
    for (int cell = 0; cell < rows.cells(); cell++) {
      if (cell < handover.keptCells()) {
        rows.setCells(cell, stored, cell, kept);
      } else if (cell >= handover.sharedCells()) {
        rows.setCells(cell, made, cell - handover.sharedCells(), made.all());
      }
    }
    if (firstHead >= handover.keptCells()) {
      keepHeads(kept);
    }
    out.accept(rows);
  }

  private void keepHeads(long kept) {
    heads.clear();
    int to = 0;
    for (long rest = kept; rest != 0; rest &= rest - 1) {
      int start = heads.size();
      stored.writeHead(Long.numberOfTrailingZeros(rest), heads);
      rows.setCell(firstHead, to++, Span.of(start, heads.size()));
    }
    rows.moveCells(firstHead, heads.array());
  }

  /**
   * A row of an earlier join has an address in each input. Returns that of the input whose value is
   * bad.
   */
  private RowAddress blame(List<RowAddress> addresses, int row) {
    Readings readings = new Readings(own.key().conventions());
    for (int cell = 0; cell < own.cells().size() && addresses.size() > 1; cell++) {
      try {
        own.cells().get(cell).encoder().write(encoder.ofCell(cell), row, new Bytes());
      } catch (BadValueException bad) {
        int input = readings.inputOf(encoder.ofCell(cell)[0].origin());
        return addresses.stream()
            .filter(address -> address.input() == input)
            .findFirst()
            .orElse(addresses.get(0));
      }
    }
    return addresses.get(0);
  }
}
