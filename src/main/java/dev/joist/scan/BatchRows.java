package dev.joist.scan;

import static java.util.Objects.requireNonNull;

import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.key.VectorEncoder;
import dev.joist.kernel.row.BadValueException;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.type.ValueForm;
import dev.joist.kernel.value.Conversion;
import dev.joist.kernel.value.UnfitValueException;
import dev.joist.table.ColumnBatch;
import dev.joist.table.RowFilter;
import dev.joist.table.ScanContext;
import dev.joist.table.audit.DataFaultException;
import dev.joist.table.audit.Omission;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Filters and encodes whatever rows one batch has at the moment, and counts what becomes of each.
 */
final class BatchRows implements VectorEncoder.Refusals {
  private final ColumnBatch batch;
  private final ScanContext context;
  private final VectorEncoder encoder;
  private final List<Filter> filters = new ArrayList<>();
  private final ColumnVector texts = new ColumnVector(0);
  private long rejected;

  private record Filter(RowFilter condition, ColumnVector values, Conversion toText) {}

  /** Rows of a batch, given every column that is used by its number. */
  BatchRows(
      ColumnBatch batch,
      RowLayout layout,
      Map<Integer, VectorEncoder.Column> columns,
      ScanContext context) {
    this.batch = batch;
    this.context = context;
    for (RowFilter.Placed placed : context.columns().filters()) {
      VectorEncoder.Column column = requireNonNull(columns.get(placed.place()));
      filters.add(
          new Filter(
              placed.filter(),
              column.values(),
              Conversion.of(
                  column.type(), ValueForm.of(ValueForm.Style.TEXT, column.inputType()))));
    }
    encoder = new VectorEncoder(layout, place -> requireNonNull(columns.get(place)));
    encoder.expectText(batch.delimiter(), batch.types().size());
  }

  /** Returns the rows that were neither filtered out nor bad. */
  long passOn(RowBatch.Sink out) throws IOException {
    int rows = batch.rows();
    if (rows == 0) {
      return 0;
    }
    try {
      long filtered = filters.isEmpty() ? 0 : filter(rows);
      rejected = 0;
      int kept = encoder.encode(rows, filtered, batch.text(), out, this);
      long good = (-1L >>> (Long.SIZE - rows)) & ~(filtered | rejected);
      context.stats().countRows(kept);
      context.stats().countDropped(Long.bitCount(good) - kept);
      return good;
    } catch (UnfitValueException unfit) {
      throw new DataFaultException(
          batch.places().of(0).followedBy(" or one soon after: " + unfit.getMessage()));
    }
  }

  /** Counts and returns the rows for which a condition does not hold. */
  private long filter(int rows) {
    long failed = 0;
    for (Filter filter : filters) {
      ColumnVector values = filter.values();
      if (!filter.toText().equals(Conversion.NONE)) {
        filter.toText().apply(values, rows, texts);
        values = texts;
      }
      for (int row = 0; row < rows; row++) {
        failed |=
            filter.condition().holds(values.bytes(), values.start(row), values.end(row))
                ? 0
                : 1L << row;
      }
    }
    int first = Long.numberOfTrailingZeros(failed);
    context
        .stats()
        .countOmitted(
            Omission.WHERE,
            Long.bitCount(failed),
            () -> Omission.quote(batch.places().of(first), batch.places().source(first)));
    return failed;
  }

  @Override
  public void refuse(int row, BadValueException bad) throws IOException {
    rejected |= 1L << row;
    context
        .badRows()
        .reject(bad, batch.places().of(row), batch.fileName(), () -> batch.places().source(row));
  }
}
