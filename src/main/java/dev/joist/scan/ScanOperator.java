package dev.joist.scan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.key.VectorEncoder;
import dev.joist.kernel.key.VerbatimCell;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.type.ColumnType;
import dev.joist.table.BatchReader;
import dev.joist.table.ColumnBatch;
import dev.joist.table.ColumnRequest;
import dev.joist.table.FileColumns;
import dev.joist.table.RowReader;
import dev.joist.table.ScanContext;
import dev.joist.table.Split;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Makes rows of one split's columns, whatever its format: it adds the columns that the file lacks,
 * filters, makes keys and encodes cells. For one thread.
 */
public final class ScanOperator implements RowReader, ColumnRequest {
  private final ScanContext context;
  private final RowLayout layout;
  private final SortedMap<Integer, Integer> origins = new TreeMap<>();
  private final Map<Integer, ColumnType> inputTypes = new HashMap<>();
  private final BatchReader reader;

  /** Made for the first batch, which shows the types of the file's columns. */
  private @Nullable BatchRows rows;

  /** Opens a split, for rows whose layout numbers the columns as their input does. */
  public ScanOperator(Split split, RowLayout layoutOfInput, ScanContext context)
      throws IOException {
    this.context = context;
    FileColumns columns = context.columns();
    layout = layoutOfInput.reordered(columns.places());
    for (int column = 0; column < columns.places().size(); column++) {
      inputTypes.put(columns.places().get(column), columns.types().get(column));
    }
    layout.columnsUsed().forEach(this::use);
    columns.filters().forEach(filter -> use(filter.place()));
    reader = split.open(this, context);
  }

  private void use(int column) {
    origins.put(column, layout.key().origin(context.input(), inputType(column)));
  }

  private ColumnType inputType(int column) {
    return requireNonNull(inputTypes.get(column));
  }

  @Override
  public SortedMap<Integer, Integer> columns() {
    return origins;
  }

  @Override
  public Set<Integer> valuesBesideText(int delimiter) {
    Set<Integer> needed = new TreeSet<>(layout.key().columns());
    context.columns().filters().forEach(filter -> needed.add(filter.place()));
    for (RowLayout.Cell cell : layout.cells()) {
      if (!VerbatimCell.suits(cell, delimiter)) {
        needed.addAll(cell.columns());
      }
    }
    return needed;
  }

  @Override
  public boolean mayReject() {
    return !context.columns().filters().isEmpty()
        || layout.cells().stream().anyMatch(cell -> cell.encoder().mayRefuse());
  }

  @Override
  public boolean read(RowBatch.Sink out) throws IOException {
    return reader.read(
        batch -> {
          if (rows == null) {
            rows = new BatchRows(batch, layout, columnsOf(batch), context);
          }
          return rows.passOn(out);
        });
  }

  private Map<Integer, VectorEncoder.Column> columnsOf(ColumnBatch batch) {
    Map<Integer, VectorEncoder.Column> columns = new HashMap<>();
    origins.forEach(
        (place, origin) -> {
          ColumnVector own = batch.columns().get(place);
          columns.put(
              place,
              own == null
                  ? constant(place, origin)
                  : new VectorEncoder.Column(own, batch.types().get(place), inputType(place)));
        });
    return columns;
  }

  /**
   * Returns a column that the file lacks, such as a folder's. All its rows have one text, or null.
   */
  private VectorEncoder.Column constant(int place, int origin) {
    ColumnVector values = new ColumnVector(origin);
    String text = context.columns().constants().get(place);
    if (text == null) {
      values.setNulls(-1L);
      return new VectorEncoder.Column(values, ColumnType.Simple.NULL, inputType(place));
    }
    values.buffer().add(text.getBytes(UTF_8));
    for (int row = 0; row < RowBatch.MAX_ROWS; row++) {
      values.set(row, 0, values.buffer().size());
    }
    return new VectorEncoder.Column(values, ColumnType.Simple.TEXT, inputType(place));
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
