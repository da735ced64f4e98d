package dev.joist.kernel.similar;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.kernel.key.Readings;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.CellEncoder;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.row.Span;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Encodes the cell of the columns that are compared by likeness. Thread-safe. */
public record ValuesEncoder(Readings readings) implements CellEncoder {
  @Override
  public void write(ColumnVector[] columns, int row, Bytes out) {
    List<String> values = new ArrayList<>(columns.length);
    for (ColumnVector column : columns) {
      String text =
          new String(column.bytes(), column.start(row), Span.length(column.span(row)), UTF_8);
      List<String> nulls = readings.of(column.origin()).conventions().nullValues();
      boolean isNull = !nulls.isEmpty() && nulls.contains(text.strip());
      values.add(isNull ? "" : text);
    }
    Values.write(values, out);
  }

  @Override
  public byte[] constant(@Nullable String value) {
    return new byte[0];
  }
}
