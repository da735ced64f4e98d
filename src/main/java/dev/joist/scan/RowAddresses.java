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
  private static final byte[] NONE_YET = {};

  private final ColumnBatch batch;
  private final ScanContext context;
  private final Map<RowAddress, BadValueException> bad;
  private final ColumnVector addresses;
  private final Runnable filling = this::fill;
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

  /** Sees to it that the column is filled for the rows that the batch has now, if it is read. */
  void prepare(VectorEncoder encoder) {
    // A split's first line is found by counting all those before it, which totals may never need.
    if (bad.isEmpty() && batch.places().haveOwnLines()) {
      addresses.pointInto(NONE_YET);
      encoder.beforeEncoding(filling);
    } else {
      fill();
      for (int row = 0; row < batch.rows() && !bad.isEmpty(); row++) {
        BadValueException fault =
            bad.get(RowAddress.read(context.input(), addresses.bytes(), addresses.start(row)));
        if (fault != null) {
          encoder.refuse(row, fault);
        }
      }
    }
  }

  private void fill() {
    Bytes out = addresses.clear();
    if (batch.places().areOnLinesInTurn()) {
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
    }
  }
}
