package dev.joist.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.joist.kernel.key.VectorEncoder;
import dev.joist.kernel.row.BadValueException;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.type.ColumnType;
import dev.joist.kernel.type.ValueForm;
import dev.joist.kernel.value.Conversion;
import dev.joist.kernel.value.UnfitValueException;
import dev.joist.table.audit.DataFaultException;
import dev.joist.table.audit.Omission;
import dev.joist.table.audit.RowLocation;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The columns that the reader of a typed file fills, and their way into rows. For one thread. */
public final class VectorRows {
  private final ScanContext context;
  private final String fileName;
  private final Places places;
  private final Map<Integer, ColumnVector> wanted = new TreeMap<>();
  private final VectorEncoder encoder;
  private final List<Filtered> filters = new ArrayList<>();
  private final ColumnVector texts = new ColumnVector(0);

  private record Filtered(RowFilter filter, ColumnVector values, Conversion toText) {}

  /** Says where the rows of the vectors are in their file. */
  public interface Places {
    RowLocation of(int row);

    /** Returns the row as it stands in the file, as far as that is text. */
    String source(int row);
  }

  /** Rows of a file whose own columns have these types. */
  public VectorRows(ScanContext context, String fileName, List<ColumnType> types, Places places) {
    this.context = context;
    this.fileName = fileName;
    this.places = places;
    FileColumns columns = context.columns();
    Map<Integer, ColumnType> inputTypes = new HashMap<>();
    for (int column = 0; column < columns.places().size(); column++) {
      inputTypes.put(columns.places().get(column), columns.types().get(column));
    }
    Map<Integer, VectorEncoder.Source> sources = new HashMap<>();
    for (int place : context.columnsUsed()) {
      ColumnType inputType = requireNonNull(inputTypes.get(place));
      ColumnVector values =
          new ColumnVector(context.layout().key().origin(context.input(), inputType));
      ColumnType type;
      if (place < types.size()) {
        type = types.get(place);
        wanted.put(place, values);
      } else {
        type = fill(values, columns.constants().get(place));
      }
      sources.put(place, new VectorEncoder.Source(values, type, inputType));
    }
    for (RowFilter.Placed placed : columns.filters()) {
      VectorEncoder.Source source = requireNonNull(sources.get(placed.place()));
      filters.add(
          new Filtered(
              placed.filter(),
              source.values(),
              Conversion.of(
                  source.type(), ValueForm.of(ValueForm.Style.TEXT, source.inputType()))));
    }
    encoder = new VectorEncoder(context.layout(), place -> requireNonNull(sources.get(place)));
  }

  private static ColumnType fill(ColumnVector values, @Nullable String constant) {
    Bytes text = values.clear();
    if (constant == null) {
      values.setNulls(-1L);
      return ColumnType.Simple.NULL;
    }
    text.add(constant.getBytes(UTF_8));
    for (int row = 0; row < RowBatch.MAX_ROWS; row++) {
      values.set(row, 0, text.size());
    }
    return ColumnType.Simple.TEXT;
  }

  /** Returns the vector of each of the file's columns that is needed, by its number, in order. */
  public Map<Integer, ColumnVector> wanted() {
    return wanted;
  }

  /**
   * Returns whether a value can make its row bad or leave it out, so that {@link Places#source} is
   * needed.
   */
  public boolean mayReject() {
    return !filters.isEmpty()
        || context.layout().cells().stream().anyMatch(cell -> cell.encoder().mayRefuse());
  }

  /** Passes on the first rows of the vectors, and counts them. */
  public void emit(int rows, RowBatch.Sink out) throws IOException {
    long rejectedBefore = context.stats().rejected();
    try {
      long filtered = filters.isEmpty() ? 0 : filter(rows);
      int kept = rows == 0 ? 0 : encoder.encode(rows, filtered, out, this::reject);
      context.stats().countRows(kept);
      context
          .stats()
          .countDropped(
              rows
                  - kept
                  - Long.bitCount(filtered)
                  - (int) (context.stats().rejected() - rejectedBefore));
    } catch (UnfitValueException unfit) {
      throw new DataFaultException(
          places.of(0).followedBy(" or one soon after: " + unfit.getMessage()));
    }
  }

  /** Counts and returns the rows for which a condition does not hold. */
  private long filter(int rows) {
    long failed = 0;
    for (Filtered column : filters) {
      column.toText().apply(column.values(), rows, texts);
      for (int row = 0; row < rows; row++) {
        failed |=
            column.filter().holds(texts.bytes(), texts.start(row), texts.end(row)) ? 0 : 1L << row;
      }
    }
    int first = Long.numberOfTrailingZeros(failed);
    context
        .stats()
        .countOmitted(
            Omission.WHERE,
            Long.bitCount(failed),
            () -> Omission.quote(places.of(first), places.source(first)));
    return failed;
  }

  private void reject(int row, BadValueException bad) throws IOException {
    context.badRows().reject(bad, places.of(row), fileName, () -> places.source(row));
  }
}
