package dev.joist.source.lake;

import static java.util.Objects.requireNonNull;

import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.value.Conversion;
import dev.joist.kernel.value.UnfitValueException;
import dev.joist.kernel.value.VectorConverter;
import dev.joist.table.BatchReader;
import dev.joist.table.ColumnBatch;
import dev.joist.table.ColumnRequest;
import dev.joist.table.ScanContext;
import dev.joist.table.audit.DataFaultException;
import dev.joist.table.audit.RowLocation;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.PeekableIntIterator;

/**
 * Leaves the deleted rows out of each stored batch, and gives its columns the table's places and
 * types.
 */
final class LakeReader implements BatchReader, ColumnBatch.Places {
  private final FileMapping mapping;
  private final PeekableIntIterator deleted;
  private final ColumnBatch batch;
  private final BatchReader stored;

  /**
   * What fills the vectors. It is made for the first stored batch, since the reader refills that
   * one.
   */
  private final List<Runnable> steps = new ArrayList<>();

  private ColumnBatch.@Nullable Places storedPlaces;

  /** The rows of the stored batch that the table still has. */
  private long live;

  LakeReader(LakeSplit split, ColumnRequest request, ScanContext context) throws IOException {
    mapping = split.mapping();
    deleted = split.deleted().getIntIterator();
    batch =
        new ColumnBatch(
            request,
            mapping.file(),
            mapping.columns().stream().map(LakeColumn::type).toList(),
            this);
    SortedMap<Integer, Integer> wanted = new TreeMap<>();
    batch
        .columns()
        .forEach((column, values) -> wanted.put(mapping.places().get(column), values.origin()));
    wanted.remove(FileMapping.NOT_STORED);
    stored = split.stored().open(new Projection(wanted, request.mayReject()), context);
  }

  @Override
  public boolean read(ColumnBatch.Sink out) throws IOException {
    return stored.read(rows -> passOn(rows, out));
  }

  private long passOn(ColumnBatch rows, ColumnBatch.Sink out) throws IOException {
    if (storedPlaces == null) {
      storedPlaces = rows.places();
      for (Map.Entry<Integer, ColumnVector> column : batch.columns().entrySet()) {
        addSteps(rows, column.getKey(), column.getValue());
      }
    }
    long all = -1L >>> (Long.SIZE - rows.rows());
    live = all & ~deletedAmong(rows.places().line(0) - 1, rows.rows());
    if (live != 0) {
      batch.filled(Long.bitCount(live));
      try {
        for (int step = 0; step < steps.size(); step++) {
          steps.get(step).run();
        }
      } catch (UnfitValueException unfit) {
        throw new DataFaultException(of(0).followedBy(" or one soon after: " + unfit.getMessage()));
      }
      out.accept(batch);
    }
    return all;
  }

  private long deletedAmong(long first, int count) {
    long rows = 0;
    deleted.advanceIfNeeded((int) Math.min(first, Integer.MAX_VALUE));
    while (deleted.hasNext() && deleted.peekNext() < first + count) {
      rows |= 1L << (deleted.next() - first);
    }
    return rows;
  }

  private void addSteps(ColumnBatch rows, int number, ColumnVector into) throws IOException {
    LakeColumn column = mapping.columns().get(number);
    ColumnVector ofField = column.members().isEmpty() ? into : into.newSibling();
    ColumnVector read = rows.columns().get(mapping.places().get(number));
    Conversion conversion = mapping.conversion(number);
    if (read == null) {
      mapping.constant(number).fill(ofField);
    } else if (conversion.equals(Conversion.NONE)) {
      steps.add(() -> ofField.select(read, live));
    } else {
      ColumnVector kept = into.newSibling();
      VectorConverter converter = new VectorConverter(kept, conversion, ofField);
      steps.add(() -> kept.select(read, live));
      steps.add(() -> converter.convert(batch.rows()));
    }
    if (!column.members().isEmpty()) {
      steps.add(() -> column.pointAt(ofField, batch.rows(), into));
    }
  }

  private int storedRow(int row) {
    long rest = live;
    for (int earlier = 0; earlier < row; earlier++) {
      rest &= rest - 1;
    }
    return Long.numberOfTrailingZeros(rest);
  }

  @Override
  public RowLocation of(int row) {
    return requireNonNull(storedPlaces).of(storedRow(row));
  }

  @Override
  public long line(int row) {
    return requireNonNull(storedPlaces).line(storedRow(row));
  }

  /** Only the columns that the join needs are known. */
  @Override
  public String source(int row) {
    return batch.describe(row, column -> mapping.columns().get(column).name());
  }

  @Override
  public void close() throws IOException {
    stored.close();
  }
}
