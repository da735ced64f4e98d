package dev.joist.kernel.key;

import dev.joist.kernel.row.BadValueException;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.CellEncoder;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.row.Fields;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.type.ColumnType;
import dev.joist.kernel.type.ValueForm;
import dev.joist.kernel.value.Casts;
import dev.joist.kernel.value.Conversion;
import dev.joist.kernel.value.VectorConverter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Makes rows of columns of typed values: it converts each column once, and encodes the cells. */
public final class VectorEncoder implements RowBatch.Columns {
  private final RowLayout layout;
  private final KeyEncoder key;
  private final @Nullable RowEncoder variants;
  private final ColumnVector[] keyColumns;
  private final CellEncoder[] encoders;
  private final ColumnVector[][] cellColumns;
  private final Map<Wanted, ColumnVector> vectors = new HashMap<>();
  private final List<VectorConverter> steps = new ArrayList<>();
  private final Fields keyValues = new Fields(Fields.NO_SEPARATOR);
  private final Bytes keyBytes = new Bytes();
  private final Bytes encoded = new Bytes();
  private final long[] spans = new long[RowBatch.MAX_ROWS];
  private final Map<Integer, BadValueException> refused = new TreeMap<>();
  private final RowBatch batch;

  /** Whether no cell can decide that its row is left out or matches nothing. */
  private final boolean cellsCanWait;

  /**
   * One column that a reader fills.
   *
   * @param values where it puts them
   * @param type their type
   * @param inputType that of the column in all the input's files together
   */
  public record Source(ColumnVector values, ColumnType type, ColumnType inputType) {}

  /** Takes a row of the sources that has a value which a cell refused. */
  public interface Refusals {
    void refuse(int row, BadValueException bad) throws IOException;
  }

  private record Wanted(int column, ValueForm form) {}

  /** An encoder of the sources of the columns that a layout uses. */
  public VectorEncoder(RowLayout layout, IntFunction<Source> sources) {
    this.layout = layout;
    KeyRule rule = layout.key().ofKeyValues();
    key = new KeyEncoder(rule);
    variants =
        layout.keys() == RowLayout.Keys.VARIANTS
            ? new VariantEncoder(rule, layout.dropMissing(), true)
            : null;
    keyColumns = vectorsOf(layout.keyValues(), sources);
    encoders = layout.cells().stream().map(RowLayout.Cell::encoder).toArray(CellEncoder[]::new);
    cellColumns =
        layout.cells().stream()
            .map(cell -> vectorsOf(cell, sources))
            .toArray(ColumnVector[][]::new);
    batch = layout.newBatch();
    cellsCanWait =
        layout.comparedCells().isEmpty()
            && Arrays.stream(encoders).noneMatch(CellEncoder::mayRefuse);
  }

  private ColumnVector[] vectorsOf(RowLayout.Cell cell, IntFunction<Source> sources) {
    ColumnVector[] columns = new ColumnVector[cell.columns().size()];
    Arrays.setAll(
        columns,
        i ->
            vectors.computeIfAbsent(
                new Wanted(cell.columns().get(i), cell.forms().get(i)),
                wanted -> convert(sources.apply(wanted.column()), wanted.form())));
    return columns;
  }

  private ColumnVector convert(Source source, ValueForm form) {
    Conversion conversion =
        Casts.of(source.type(), source.inputType())
            .andThen(Conversion.of(source.inputType(), form));
    if (conversion.equals(Conversion.NONE)) {
      return source.values();
    }
    ColumnVector into = new ColumnVector(source.values().origin());
    steps.add(new VectorConverter(source.values(), conversion, into));
    return into;
  }

  /** Passes on the first rows of the sources, less a set of them, and returns how many. */
  public int encode(int rows, long leftOut, RowBatch.Sink out, Refusals refusals)
      throws IOException {
    for (VectorConverter step : steps) {
      step.convert(rows);
    }
    encoded.clear();
    if (variants != null) {
      int kept = 0;
      for (int row = 0; row < rows; row++) {
        kept += (leftOut >>> row & 1) == 0 && variants.encode(keyValues(row), encoded) ? 1 : 0;
      }
      batch.readAll(encoded, out);
      return kept;
    }
    batch.begin(rows, keyColumns[0].bytes());
    if (!key.isVerbatim() || !pointAtKeys(rows)) {
      key.encode(batch, this::keyValues, encoded);
    }
    refused.clear();
    boolean keepsAll = leftOut == 0 && (batch.missing() == 0 || !layout.dropMissing());
    if (cellsCanWait && keepsAll && out.takesColumns()) {
      batch.setColumns(this);
    } else {
      encodeCells();
    }
    if (!refused.isEmpty() || leftOut != 0) {
      long bad = leftOut;
      for (Map.Entry<Integer, BadValueException> row : refused.entrySet()) {
        if ((leftOut >>> row.getKey() & 1) == 0) {
          refusals.refuse(row.getKey(), row.getValue());
        }
        bad |= 1L << row.getKey();
      }
      batch.remove(bad);
    }
    layout.finish(batch);
    int kept = batch.count();
    if (kept > 0) {
      out.accept(batch);
    }
    return kept;
  }

  private boolean pointAtKeys(int rows) {
    ColumnVector keys = keyColumns[0];
    boolean all = true;
    for (int row = 0; row < rows; row++) {
      all &= key.pointAt(batch, row, keys.origin(), keys.bytes(), keys.start(row), keys.end(row));
    }
    return all;
  }

  private Fields keyValues(int row) {
    keyBytes.clear();
    for (int part = 0; part < keyColumns.length; part++) {
      ColumnVector column = keyColumns[part];
      int start = keyBytes.size();
      keyBytes.add(column.bytes(), column.start(row), column.end(row));
      keyValues.set(part, start, keyBytes.size(), column.origin(), false);
    }
    keyValues.reset(keyBytes.array());
    return keyValues;
  }

  @Override
  public ColumnVector[] ofCell(int cell) {
    return cellColumns[cell];
  }

  private void encodeCells() {
    for (int cell = 0; cell < encoders.length; cell++) {
      encodeCell(cell);
    }
  }

  @Override
  public void encodeCell(int cell) {
    int rows = batch.count();
    if (encoders[cell].mayRefuse()) {
      for (int row = 0; row < rows; row++) {
        int start = encoded.size();
        try {
          encoders[cell].write(cellColumns[cell], row, encoded);
        } catch (BadValueException bad) {
          refused.putIfAbsent(row, bad);
        }
        spans[row] = Span.of(start, encoded.size());
      }
    } else {
      encoders[cell].write(cellColumns[cell], rows, encoded, spans);
    }
    for (int row = 0; row < rows; row++) {
      batch.setCell(cell, row, spans[row]);
    }
    batch.moveCells(cell, encoded.array());
  }
}
