package dev.joist.scan;

import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.key.VectorEncoder;
import dev.joist.kernel.row.BadValueException;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.stats.RowAddress;
import dev.joist.table.ColumnBatch;
import dev.joist.table.ScanContext;
import java.util.Map;

/**
 * Works out the {@link RowAddress} of each row of one split, and refuses the rows that an earlier
 * pipeline found bad.
 */
final class RowAddresses {
  private final ColumnBatch batch;
  private final ScanContext context;
  private final Map<RowAddress, BadValueException> bad;
  private final ColumnVector addresses;
  private long line = -1;
  private int sameLine;

  RowAddresses(ColumnBatch batch, ScanContext context) {
    this.batch = batch;
    this.context = context;
    bad = context.badRows().foundEarlier();
    addresses = new ColumnVector(context.input());
  }

  static boolean areNeeded(RowLayout layout, ScanPlaces places, ScanContext context) {
    return layout.columnsUsed().contains(places.address())
        || !context.badRows().foundEarlier().isEmpty();
  }

  VectorEncoder.Column column() {
    return new VectorEncoder.Column(addresses, RowAddress.TYPE, RowAddress.TYPE);
  }

  /** Fills the column for the rows that the batch has now. */
  void fill(VectorEncoder encoder) {
    Bytes out = addresses.clear();
    if (bad.isEmpty() && batch.places().areOnLinesInTurn()) {
      RowAddress.writeInTurn(context.file(), batch.places().line(0), batch.rows(), addresses);
      return;
    }
    for (int row = 0; row < batch.rows(); row++) {
      long own = batch.places().line(row);
      sameLine = own == line ? sameLine + 1 : 0;
      line = own;
      int start = out.size();
      RowAddress.write(context.file(), line, sameLine, out);
      addresses.set(row, start, out.size());
      BadValueException fault =
          bad.isEmpty()
              ? null
              : bad.get(new RowAddress(context.input(), context.file(), line, sameLine));
      if (fault != null) {
        encoder.refuse(row, fault);
      }
    }
  }
}
