package dev.joist.kernel.key;

import static java.util.Objects.requireNonNull;

import dev.joist.kernel.row.BadValueException;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.CellEncoder;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.row.Fields;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.row.ValueCellEncoder;
import dev.joist.kernel.row.VerbatimText;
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

/**
 * Makes rows of columns: it converts each column once, makes the keys, and encodes the cells. For
 * one thread.
 */
public final class VectorEncoder implements RowBatch.Columns {
  private final RowLayout layout;
  private final KeyEncoder key;
  private final @Nullable VariantEncoder variants;
  private final ColumnVector[] keyColumns;
  private final CellEncoder[] encoders;
  private final ColumnVector[][] cellColumns;

  /** For each cell, whether it is just the bytes of one value, which need not be copied. */
  private final boolean[] isOneValue;

  private final @Nullable VerbatimCell[] verbatimCells;

  private final Map<Integer, Column> sources = new HashMap<>();

  /** For each column, its values in each form that is not its own. */
  private final Map<Integer, Map<ValueForm, ColumnVector>> converted = new HashMap<>();

  private final List<VectorConverter> converters = new ArrayList<>();
  private final Fields keyValues = new Fields();
  private final Bytes keyBytes = new Bytes();
  private final Bytes encoded = new Bytes();
  private final long[] spans = new long[RowBatch.MAX_ROWS];
  private final Map<Integer, BadValueException> refused = new TreeMap<>();

  private final RowBatch batch;

  /**
   * Whether cells can be made later from the vectors: none decides its row's fate, or is made of
   * text.
   */
  private boolean cellsCanWait;

  private @Nullable Runnable filling;
  private boolean isFilled = true;

  /**
   * One column that a reader fills.
   *
   * @param values where it puts them
   * @param type their type
   * @param inputType that of the column in all the input's files together
   */
  public record Column(ColumnVector values, ColumnType type, ColumnType inputType) {}

  /** Takes a row that has a value which a cell refused. */
  public interface Refusals {
    void refuse(int row, BadValueException bad) throws IOException;
  }

  /** An encoder of the columns that a layout uses, by their numbers. */
  public VectorEncoder(RowLayout layout, IntFunction<Column> columns) {
    this.layout = layout;
    KeyRule rule = layout.key().ofKeyValues();
    key = new KeyEncoder(rule);
    variants =
        layout.keys() == RowLayout.Keys.VARIANTS
            ? new VariantEncoder(rule, layout.dropMissing(), true)
            : null;
    keyColumns = vectorsOf(layout.keyValues(), columns);
    encoders = layout.cells().stream().map(RowLayout.Cell::encoder).toArray(CellEncoder[]::new);
    cellColumns =
        layout.cells().stream()
            .map(cell -> vectorsOf(cell, columns))
            .toArray(ColumnVector[][]::new);
    verbatimCells = new VerbatimCell[encoders.length];
    isOneValue = new boolean[encoders.length];
    for (int cell = 0; cell < encoders.length; cell++) {
      List<ValueForm> forms = layout.cells().get(cell).forms();
      isOneValue[cell] =
          encoders[cell] instanceof ValueCellEncoder
              || (forms.size() == 1
                  && forms.get(0).type().isNumber()
                  && encoders[cell].writesNumbersBare());
    }
    batch = layout.newBatch();
    cellsCanWait =
        layout.comparedCells().isEmpty()
            && Arrays.stream(encoders).noneMatch(CellEncoder::mayRefuse);
  }

  /**
   * Returns an encoder of made values, for a layout {@link RowLayout#withoutKey} whose key is the
   * column after them.
   */
  public static VectorEncoder withoutKey(
      RowLayout layout, ColumnVector[] values, List<ColumnType> types) {
    return new VectorEncoder(
        layout,
        number ->
            number == values.length
                ? new Column(new ColumnVector(0), ColumnType.Simple.TEXT, ColumnType.Simple.TEXT)
                : new Column(values[number], types.get(number), types.get(number)));
  }

  /**
   * Prepares to be given {@link VerbatimText} of this delimiter. The other parameters are those of
   * a {@link VerbatimCell}.
   */
  public void expectText(int delimiter, int width, int firstComputed) {
    for (int cell = 0; cell < encoders.length; cell++) {
      if (VerbatimCell.suits(layout.cells().get(cell), delimiter, firstComputed)) {
        verbatimCells[cell] =
            new VerbatimCell(layout.cells().get(cell), cellColumns[cell], width, firstComputed);
        cellsCanWait = false;
      }
    }
  }

  /** Makes a row of the next {@link #encode} a bad one. */
  public void refuse(int row, BadValueException bad) {
    refused.putIfAbsent(row, bad);
  }

  /**
   * Leaves a column of the next {@link #encode} unfilled unless a cell is encoded. It must need no
   * conversion, and be no part of the key.
   */
  public void beforeEncoding(Runnable fill) {
    // Skip a needless store: writing a reference dirties the garbage collector's card table.
    if (filling != fill) {
      filling = fill;
    }
    isFilled = false;
  }

  /** Returns the rows that the next {@link #encode} is to refuse. */
  public long refusedRows() {
    if (refused.isEmpty()) {
      return 0;
    }
    return refused.keySet().stream().mapToLong(row -> 1L << row).sum();
  }

  /** Returns whether so few rows are left that it is quicker to take each by itself. */
  private static boolean isSparse(int rows, long leftOut) {
    return rows == 1 || Long.bitCount(leftOut) > rows - rows / 4;
  }

  private ColumnVector[] vectorsOf(RowLayout.Cell cell, IntFunction<Column> columns) {
    ColumnVector[] vectors = new ColumnVector[cell.columns().size()];
    for (int i = 0; i < vectors.length; i++) {
      int number = cell.columns().get(i);
      vectors[i] =
          inForm(number, sources.computeIfAbsent(number, columns::apply), cell.forms().get(i));
    }
    return vectors;
  }

  private ColumnVector inForm(int number, Column column, ValueForm form) {
    Conversion conversion =
        Casts.of(column.type(), column.inputType())
            .andThen(Conversion.of(column.inputType(), form));
    if (conversion.equals(Conversion.NONE)) {
      return column.values();
    }
    return converted
        .computeIfAbsent(number, absent -> new HashMap<>(2))
        .computeIfAbsent(
            form,
            absent -> {
              ColumnVector into = column.values().newSibling();
              converters.add(new VectorConverter(column.values(), conversion, into));
              return into;
            });
  }

  /**
   * Passes on the first rows of the columns, less a set of them, and returns how many.
   *
   * @param text the same rows as text, if the reader has them so. Then a column that only verbatim
   *     cells use need not be filled.
   */
  public int encode(
      int rows, long leftOut, @Nullable VerbatimText text, RowBatch.Sink out, Refusals refusals)
      throws IOException {
    for (int i = 0; i < converters.size(); i++) {
      convert(converters.get(i), rows, leftOut);
    }
    encoded.clear();
    if (variants != null) {
      return encodeVariants(variants, rows, leftOut | handOnRefused(refusals), out);
    }
    batch.begin(rows, keyColumns[0].bytes());
    if (!key.isVerbatim() || !pointAtKeys(rows)) {
      key.encode(batch, this::keyValues, encoded);
    }
    boolean keepsAll =
        leftOut == 0 && refused.isEmpty() && (batch.missing() == 0 || !layout.dropMissing());
    if (cellsCanWait && keepsAll && out.takesColumns()) {
      batch.setColumns(this);
    } else {
      encodeCells(leftOut, text);
    }
    if (leftOut != 0 || !refused.isEmpty()) {
      batch.remove(leftOut | handOnRefused(refusals));
    }
    layout.markMissing(batch);
    if (out.needsHashes()) {
      batch.hashKeys();
    }
    int kept = batch.count();
    if (kept > 0) {
      out.accept(batch);
    }
    return kept;
  }

  private void convert(VectorConverter converter, int rows, long leftOut) {
    if (isSparse(rows, leftOut)) {
      convertEach(converter, rows, leftOut);
      return;
    }
    try {
      converter.convert(rows);
    } catch (BadValueException inSomeRow) {
      convertEach(converter, rows, leftOut);
    }
  }

  private void convertEach(VectorConverter converter, int rows, long leftOut) {
    converter.convertEach((-1L >>> (Long.SIZE - rows)) & ~leftOut, (bad, row) -> refuse(row, bad));
  }

  private int encodeVariants(VariantEncoder encoder, int rows, long leftOut, RowBatch.Sink out)
      throws IOException {
    int kept = 0;
    for (int row = 0; row < rows; row++) {
      kept += (leftOut >>> row & 1) == 0 && encoder.encode(keyValues(row), encoded) ? 1 : 0;
    }
    batch.readAll(encoded, out);
    return kept;
  }

  /** Returns the rows that were refused. */
  private long handOnRefused(Refusals refusals) throws IOException {
    long rows = refusedRows();
    for (Map.Entry<Integer, BadValueException> row : refused.entrySet()) {
      refusals.refuse(row.getKey(), row.getValue());
    }
    refused.clear();
    return rows;
  }

  private boolean pointAtKeys(int rows) {
    ColumnVector keys = keyColumns[0];
    byte[] bytes = keys.bytes();
    boolean all = true;
    for (int row = 0; row < rows; row++) {
      all &= key.pointAt(batch, row, keys.origin(), bytes, keys.start(row), keys.end(row));
    }
    return all;
  }

  /** The parts of a key must lie in one array, so they are copied unless they do already. */
  private Fields keyValues(int row) {
    byte[] first = keyColumns[0].bytes();
    boolean together = true;
    for (int part = 0; part < keyColumns.length; part++) {
      ColumnVector column = keyColumns[part];
      together &= column.bytes() == first;
      keyValues.set(part, column.start(row), column.end(row), column.origin());
    }
    if (!together) {
      keyBytes.clear();
      for (int part = 0; part < keyColumns.length; part++) {
        ColumnVector column = keyColumns[part];
        int start = keyBytes.size();
        keyBytes.add(column.bytes(), column.start(row), column.end(row));
        keyValues.set(part, start, keyBytes.size(), column.origin());
      }
    }
    keyValues.reset(together ? first : keyBytes.array());
    return keyValues;
  }

  @Override
  public ColumnVector[] ofCell(int cell) {
    return cellColumns[cell];
  }

  private void fillColumns() {
    if (!isFilled) {
      isFilled = true;
      requireNonNull(filling).run();
    }
  }

  private void encodeCells(long leftOut, @Nullable VerbatimText text) {
    fillColumns();
    for (int cell = 0; cell < encoders.length; cell++) {
      VerbatimCell verbatim = verbatimCells[cell];
      if (text != null && verbatim != null) {
        verbatim.set(text, batch, cell, encoded);
      } else if (encoders[cell].mayRefuse() || isSparse(batch.count(), leftOut)) {
        encodeOrRefuse(cell, leftOut);
      } else {
        encodeCell(cell);
      }
    }
  }

  @Override
  public void encodeCell(int cell) {
    fillColumns();
    if (isOneValue[cell]) {
      pointAtValues(cell);
      return;
    }
    int rows = batch.count();
    encoders[cell].write(cellColumns[cell], rows, encoded, spans);
    for (int row = 0; row < rows; row++) {
      batch.setCell(cell, row, spans[row]);
    }
    batch.moveCells(cell, encoded.array());
  }

  private void pointAtValues(int cell) {
    ColumnVector values = cellColumns[cell][0];
    for (int row = 0; row < batch.count(); row++) {
      batch.setCell(cell, row, values.span(row));
    }
    batch.moveCells(cell, values.bytes());
  }

  /** A row that is left out anyway cannot be bad. */
  private void encodeOrRefuse(int cell, long leftOut) {
    for (long rest = batch.all() & ~leftOut; rest != 0; rest &= rest - 1) {
      int row = Long.numberOfTrailingZeros(rest);
      int start = encoded.size();
      try {
        encoders[cell].write(cellColumns[cell], row, encoded);
      } catch (BadValueException bad) {
        refused.putIfAbsent(row, bad);
      }
      batch.setCell(cell, row, Span.of(start, encoded.size()));
    }
    batch.moveCells(cell, encoded.array());
  }
}
