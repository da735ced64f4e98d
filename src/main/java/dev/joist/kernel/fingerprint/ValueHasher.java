package dev.joist.kernel.fingerprint;

import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.CellEncoder;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.row.Span;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Encodes a row's values as the sum of their hashes. It keeps buffers, so each task makes its own.
 */
final class ValueHasher implements CellEncoder {
  private final ColumnHasher[] hashers;

  private ValueHasher(KeyedHash hash, List<RowContent.Column> columns) {
    hashers = new ColumnHasher[columns.size()];
    Arrays.setAll(hashers, place -> new ColumnHasher(hash, place, columns.get(place)));
  }

  /** Returns the cell whose bytes stand for some content. */
  static RowLayout.Cell cell(RowContent content, KeyedHash hash) {
    if (content instanceof RowContent.Verbatim verbatim) {
      return verbatim.cell();
    }
    List<RowContent.Column> columns = ((RowContent.Values) content).columns();
    return new RowLayout.Cell(
        columns.stream().map(RowContent.Column::number).toList(),
        columns.stream().map(RowContent.Column::form).toList(),
        new ValueHasher(hash, columns));
  }

  @Override
  public void write(ColumnVector[] values, int row, Bytes out) {
    long sum = 0;
    for (int column = 0; column < values.length; column++) {
      sum += hashers[column].of(values[column], row);
    }
    out.addLong(sum);
  }

  @Override
  public void write(ColumnVector[] values, int rows, Bytes out, long[] spans) {
    // Until they are written, the rows' sums stand in the place of their spans.
    Arrays.fill(spans, 0, rows, 0);
    for (int column = 0; column < values.length; column++) {
      hashers[column].addTo(spans, values[column], rows);
    }
    for (int row = 0; row < rows; row++) {
      out.addLong(spans[row]);
      spans[row] = Span.of(out.size() - Long.BYTES, out.size());
    }
  }

  @Override
  public byte[] constant(@Nullable String value) {
    throw new IllegalStateException("A fingerprint is never written out");
  }
}
