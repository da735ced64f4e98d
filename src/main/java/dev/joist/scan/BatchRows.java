package dev.joist.scan;

import static java.util.Objects.requireNonNull;

import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.key.RowSieve;
import dev.joist.kernel.key.VectorEncoder;
import dev.joist.kernel.row.BadValueException;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.type.ColumnType;
import dev.joist.kernel.value.UnfitValueException;
import dev.joist.table.ColumnBatch;
import dev.joist.table.ScanContext;
import dev.joist.table.audit.DataFaultException;
import java.io.IOException;
import java.util.function.IntFunction;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Filters and encodes whatever rows one batch has at the moment, and counts what becomes of each.
 */
final class BatchRows implements VectorEncoder.Refusals {
  private final ColumnBatch batch;
  private final ScanContext context;
  private final StoredColumns stored;
  private final VectorEncoder encoder;
  private final @Nullable ComputedRows computed;
  private final @Nullable RowAddresses addresses;
  private final @Nullable SievedRows sieved;
  private long rejected;

  /** Rows of a batch, for a layout whose columns are numbered by their {@link ScanPlaces}. */
  BatchRows(
      ColumnBatch batch,
      RowLayout layout,
      @Nullable RowSieve sieve,
      ScanPlaces places,
      ScanContext context) {
    this.batch = batch;
    this.context = context;
    ToIntFunction<ColumnType> origins = type -> layout.key().origin(context.input(), type);
    computed =
        context.columns().computation().program().isEmpty()
            ? null
            : new ComputedRows(batch, context, origins);
    addresses =
        RowAddresses.areNeeded(layout, places, context) ? new RowAddresses(batch, context) : null;
    stored = new StoredColumns(batch, context.columns());
    IntFunction<VectorEncoder.Column> columns =
        place -> {
          if (places.isStored(place)) {
            int column = places.storedColumn(place);
            return stored.asRead(column, origins.applyAsInt(context.columns().types().get(column)));
          }
          return place == places.address()
              ? requireNonNull(addresses).column()
              : requireNonNull(computed).result(places.computation(place));
        };
    encoder = encoder(batch, layout, columns, places);
    sieved =
        sieve == null
            ? null
            : new SievedRows(
                sieve,
                encoder(batch, sieve.layout().reordered(places::of), columns, places),
                computed == null && context.badRows().foundEarlier().isEmpty());
  }

  private static VectorEncoder encoder(
      ColumnBatch batch,
      RowLayout layout,
      IntFunction<VectorEncoder.Column> columns,
      ScanPlaces places) {
    VectorEncoder encoder = new VectorEncoder(layout, columns);
    encoder.expectText(batch.delimiter(), batch.types().size(), places.firstComputed());
    return encoder;
  }

  /** Returns the rows that were neither filtered out nor bad. */
  long passOn(RowBatch.Sink out) throws IOException {
    int rows = batch.rows();
    if (rows == 0) {
      return 0;
    }
    try {
      stored.convert();
      if (addresses != null) {
        addresses.prepare(encoder);
      }
      long all = -1L >>> (Long.SIZE - rows);
      long filtered = computed == null ? 0 : computed.compute(all, encoder);
      rejected = 0;
      long taken =
          sieved == null ? 0 : sieved.take(batch, all & ~(filtered | encoder.refusedRows()));
      int kept =
          Long.bitCount(taken)
              + (taken == all
                  ? 0
                  : encoder.encode(rows, filtered | taken, batch.text(), out, this));
      long good = all & ~(filtered | rejected);
      context.stats().countRows(kept);
      context.stats().countDropped(Long.bitCount(good) - kept);
      if (computed != null) {
        computed.count(good);
      }
      return good;
    } catch (UnfitValueException unfit) {
      throw new DataFaultException(
          batch.places().of(0).followedBy(" or one soon after: " + unfit.getMessage()));
    }
  }

  @Override
  public void refuse(int row, BadValueException bad) throws IOException {
    rejected |= 1L << row;
    context
        .badRows()
        .reject(bad, batch.places().of(row), batch.fileName(), () -> batch.places().source(row));
  }
}
