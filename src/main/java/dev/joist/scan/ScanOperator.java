package dev.joist.scan;

import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.key.RowSieve;
import dev.joist.kernel.key.VerbatimCell;
import dev.joist.kernel.row.LineRange;
import dev.joist.kernel.row.RowBatch;
import dev.joist.table.BatchReader;
import dev.joist.table.ColumnRequest;
import dev.joist.table.RowReader;
import dev.joist.table.ScanContext;
import dev.joist.table.Split;
import java.io.IOException;
import java.util.List;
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
  private final @Nullable RowSieve sieve;
  private final SortedMap<Integer, Integer> origins = new TreeMap<>();
  private final List<LineRange> unread;
  private final BatchReader reader;

  /** Made for the first batch, which shows the types of the file's columns. */
  private @Nullable BatchRows rows;

  /** Opens a split, for rows whose layout numbers the columns as their input does. */
  public ScanOperator(Split split, RowLayout layoutOfInput, ScanContext context)
      throws IOException {
    this(split, layoutOfInput, null, context);
  }

  /** Opens a split, and passes on only the rows that a sieve leaves. */
  public ScanOperator(
      Split split, RowLayout layoutOfInput, @Nullable RowSieve sieve, ScanContext context)
      throws IOException {
    this.context = context;
    this.sieve = sieve;
    places = new ScanPlaces(context.columns());
    layout = layoutOfInput.reordered(places::of);
    layouts().forEach(each -> each.columnsUsed().forEach(this::use));
    places.ofOperands().forEach(this::use);
    unread = sieve == null ? List.of() : sieve.beginSplit();
    for (LineRange range : unread) {
      context.stats().countRows(range.rows());
    }
    reader = split.open(this, context);
  }

  private List<RowLayout> layouts() {
    return sieve == null ? List.of(layout) : List.of(layout, sieve.layout().reordered(places::of));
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
    for (RowLayout.Cell cell : layouts().stream().flatMap(each -> each.cells().stream()).toList()) {
      if (!VerbatimCell.suits(cell, delimiter, places.firstComputed())) {
        needed.addAll(cell.columns());
      }
    }
    return needed;
  }

  @Override
  public List<LineRange> leftUnread() {
    return unread;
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
            rows = new BatchRows(batch, layout, sieve, places, context);
          }
          return rows.passOn(out);
        });
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
