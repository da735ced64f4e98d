package dev.joist.source.compute;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.key.Readings;
import dev.joist.kernel.key.Spaces;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.value.Conversion;
import dev.joist.kernel.value.Texts;
import dev.joist.kernel.value.UnfitValueException;
import dev.joist.scan.StoredColumns;
import dev.joist.table.BatchReader;
import dev.joist.table.ColumnBatch;
import dev.joist.table.ColumnRequest;
import dev.joist.table.FileColumns;
import dev.joist.table.ScanContext;
import dev.joist.table.audit.DataFaultException;
import dev.joist.table.audit.RowLocation;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Gives each stored row a new row for each of its unpivoted columns that has a value, from left to
 * right.
 */
final class UnpivotReader implements BatchReader, ColumnRequest, ColumnBatch.Places {
  private final UnpivotSplit.Shape shape;
  private final FileColumns file;
  private final ColumnRequest request;
  private final int nameColumn;
  private final int valueColumn;

  /** The origin of each stored column that is read, by its number. */
  private final SortedMap<Integer, Integer> origins = new TreeMap<>();

  private final BatchReader reader;
  private final Conversion toText;
  private final Readings.Reading nulls;
  private final Bytes text = new Bytes();
  private final byte[][] names;
  private final int[] wideRows = new int[RowBatch.MAX_ROWS];
  private @Nullable Vectors vectors;
  private int count;

  /** What is made of the first stored batch, which the reader then fills again and again. */
  private record Vectors(
      ColumnBatch wide,
      StoredColumns stored,
      Map<Integer, ColumnVector> kept,
      List<ColumnVector> unpivoted,
      ColumnBatch narrow) {}

  UnpivotReader(UnpivotSplit split, ColumnRequest request, ScanContext context) throws IOException {
    this.request = request;
    shape = split.shape();
    file = split.columns();
    valueColumn = shape.types().size() - 1;
    nameColumn = valueColumn - 1;
    request
        .columns()
        .headMap(nameColumn)
        .forEach((column, origin) -> origins.put(storedColumn(column), origin));
    shape.unpivoted().forEach(column -> origins.put(column, context.input()));
    names = shape.names().stream().map(name -> name.getBytes(UTF_8)).toArray(byte[][]::new);
    toText = Texts.of(shape.types().get(valueColumn));
    nulls =
        new Readings.Reading(
            KeyRule.Conventions.NONE,
            shape.nullValues().stream().map(value -> value.getBytes(UTF_8)).toList(),
            null,
            false);
    reader =
        split
            .wide()
            .open(
                this,
                new ScanContext(
                    context.input(),
                    context.file(),
                    file,
                    context.boundaries(),
                    context.stats(),
                    context.badRows(),
                    context.progress()));
  }

  private int storedColumn(int kept) {
    return shape.kept().get(kept);
  }

  @Override
  public SortedMap<Integer, Integer> columns() {
    SortedMap<Integer, Integer> byPlace = new TreeMap<>();
    origins.forEach((column, origin) -> byPlace.put(file.places().get(column), origin));
    return byPlace;
  }

  @Override
  public Set<Integer> valuesBesideText(int delimiter) {
    return columns().keySet();
  }

  @Override
  public boolean mayReject() {
    return request.mayReject();
  }

  @Override
  public boolean read(ColumnBatch.Sink out) throws IOException {
    return reader.read(wide -> unpivot(wide, out));
  }

  private Vectors vectorsOf(ColumnBatch wide) {
    StoredColumns stored = new StoredColumns(wide, file);
    Map<Integer, ColumnVector> kept = new HashMap<>();
    request
        .columns()
        .headMap(nameColumn)
        .forEach(
            (column, origin) ->
                kept.put(
                    column,
                    stored.inType(storedColumn(column), origin, shape.types().get(column))));
    return new Vectors(
        wide,
        stored,
        kept,
        shape.unpivoted().stream()
            .map(column -> stored.inType(column, 0, shape.types().get(valueColumn)))
            .toList(),
        new ColumnBatch(request, wide.fileName(), shape.types(), this));
  }

  /** Returns the stored rows that gave a good row. */
  private long unpivot(ColumnBatch wide, ColumnBatch.Sink out) throws IOException {
    if (vectors == null) {
      vectors = vectorsOf(wide);
    }
    try {
      vectors.stored().convert();
    } catch (UnfitValueException unfit) {
      throw new DataFaultException(
          wide.places().of(0).followedBy(" or one soon after: " + unfit.getMessage()));
    }
    long good = 0;
    for (int row = 0; row < wide.rows(); row++) {
      for (int column = 0; column < names.length; column++) {
        if (hasValue(vectors.unpivoted().get(column), row)) {
          add(vectors, row, column);
          good |= count == RowBatch.MAX_ROWS ? flush(vectors, out) : 0;
        }
      }
    }
    return good | flush(vectors, out);
  }

  private boolean hasValue(ColumnVector values, int row) {
    if (values.isNull(row)) {
      return false;
    }
    text.clear();
    toText.apply(values.bytes(), values.start(row), values.end(row), text);
    int from = Spaces.skip(text.array(), 0, text.size());
    return !nulls.isNull(text.array(), from, Spaces.skipBack(text.array(), from, text.size()));
  }

  private void add(Vectors all, int wideRow, int column) {
    for (Map.Entry<Integer, ColumnVector> wanted : all.narrow().columns().entrySet()) {
      ColumnVector into = wanted.getValue();
      ColumnVector kept = all.kept().get(wanted.getKey());
      if (kept != null) {
        if (count == 0) {
          into.pointInto(kept.bytes());
        }
        into.set(count, kept.start(wideRow), kept.end(wideRow));
        into.setNulls(kept.isNull(wideRow) ? 1L << count : 0);
        continue;
      }
      Bytes buffer = count == 0 ? into.clear() : into.buffer();
      int start = buffer.size();
      ColumnVector values = all.unpivoted().get(column);
      if (wanted.getKey() == nameColumn) {
        buffer.add(names[column]);
      } else {
        buffer.add(values.bytes(), values.start(wideRow), values.end(wideRow));
      }
      into.set(count, start, buffer.size());
    }
    wideRows[count++] = wideRow;
  }

  private long flush(Vectors all, ColumnBatch.Sink out) throws IOException {
    long good = 0;
    for (long rest = out.accept(all.narrow().filled(count)); rest != 0; rest &= rest - 1) {
      good |= 1L << wideRows[Long.numberOfTrailingZeros(rest)];
    }
    count = 0;
    return good;
  }

  private ColumnBatch.Places places() {
    return requireNonNull(vectors).wide().places();
  }

  @Override
  public RowLocation of(int row) {
    return places().of(wideRows[row]);
  }

  @Override
  public long line(int row) {
    return places().line(wideRows[row]);
  }

  @Override
  public String source(int row) {
    return places().source(wideRows[row]);
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
