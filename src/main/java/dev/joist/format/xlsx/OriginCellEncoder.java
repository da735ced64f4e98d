package dev.joist.format.xlsx;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.CellEncoder;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.row.Fields;
import dev.joist.kernel.row.PrefixedCellEncoder;
import dev.joist.kernel.type.ColumnType;
import dev.joist.kernel.type.ValueForm;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Stores the values of some columns after their {@link Fields#origin} and a colon. One column of a
 * diff or a full join has values of two inputs, of which only one may have a decimal comma.
 *
 * @param plain how the columns would be stored otherwise
 * @param marked for each column, whether its values have their origins
 */
record OriginCellEncoder(PrefixedCellEncoder plain, List<Boolean> marked) implements CellEncoder {
  static int origin(String stored) {
    return Integer.parseInt(stored, 0, stored.indexOf(':'), 10);
  }

  static String text(String stored) {
    return stored.substring(stored.indexOf(':') + 1);
  }

  @Override
  public ValueForm form(int column, ColumnType type) {
    return plain.form(column, type);
  }

  @Override
  public CellEncoder slice(int from, int to) {
    return new OriginCellEncoder(
        (PrefixedCellEncoder) plain.slice(from, to), List.copyOf(marked.subList(from, to)));
  }

  @Override
  public void write(ColumnVector[] columns, int row, Bytes out) {
    for (int place = 0; place < columns.length; place++) {
      ColumnVector column = columns[place];
      if (column.isNull(row)) {
        out.addNull();
      } else {
        write(place, column.origin(), column.bytes(), column.start(row), column.end(row), out);
      }
    }
  }

  private void write(int place, int origin, byte[] bytes, int from, int to, Bytes out) {
    int length = out.openLength();
    if (marked.get(place)) {
      out.add((origin + ":").getBytes(US_ASCII));
    }
    out.add(bytes, from, to);
    out.closeLength(length);
  }

  @Override
  public byte[] constant(@Nullable String value) {
    String text = value == null ? plain.fill() : value;
    return plain.constant(text != null && marked.get(0) ? Fields.NULL + ":" + text : value);
  }
}
