package dev.joist.scan;

import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.key.VerbatimCell;
import dev.joist.kernel.row.RowBatch;
import dev.joist.table.BatchReader;
import dev.joist.table.ColumnRequest;
import dev.joist.table.RowReader;
import dev.joist.table.ScanContext;
import dev.joist.table.Split;
import java.io.IOException;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Makes rows of one split's columns, whatever its format: it adds the columns that the file lacks,
 * filters, computes, makes keys and encodes cells. For one thread.
 */
public final class ScanOperator implements RowReader, ColumnRequest {
  private final ScanContext context;
  private final ScanPlaces places;
  private final RowLayout layout;
  private final SortedMap<Integer, Integer> origins = new TreeMap<>();
  private final BatchReader reader;

  /** Made for the first batch, which shows the types of the file's columns. */
  private @Nullable BatchRows rows;

  /** Opens a split, for rows whose layout numbers the columns as their input does. */
  public ScanOperator(Split split, RowLayout layoutOfInput, ScanContext context)
      throws IOException {
    this.context = context;
    places = new ScanPlaces(context.columns());
    layout = layoutOfInput.reordered(places::of);
    layout.columnsUsed().forEach(this::use);
    places.ofOperands().forEach(this::use);
    reader = split.open(this, context);
  }

  private void use(int place) {
    if (places.isStored(place)) {
      origins.put(
          place,
          layout
              .key()
              .origin(context.input(), context.columns().types().get(places.storedColumn(place))));
    }
  }

  @Override
  public SortedMap<Integer, Integer> columns() {
    return origins;
  }

  @Override
  public Set<Integer> valuesBesideText(int delimiter) {
    Set<Integer> needed = new TreeSet<>(layout.key().columns());
    needed.addAll(places.ofOperands());
    for (RowLayout.Cell cell : layout.cells()) {
      if (!VerbatimCell.suits(cell, delimiter, places.firstComputed())) {
        needed.addAll(cell.columns());
      }
    }
    return needed;
  }

  @Override
  public boolean mayReject() {
    return !context.columns().computation().program().isEmpty()
        || layout.mayRefuse()
        || RowAddresses.areNeeded(layout, places, context);
  }

  @Override
  public boolean read(RowBatch.Sink out) throws IOException {
    return reader.read(
        batch -> {
          if (rows == null) {
            rows = new BatchRows(batch, layout, places, context);
          }
          return rows.passOn(out);
        });
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
