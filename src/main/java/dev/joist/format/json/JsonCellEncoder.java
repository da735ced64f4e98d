package dev.joist.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.CellEncoder;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.type.ColumnType;
import dev.joist.kernel.type.ValueForm;
import dev.joist.kernel.value.JsonStrings;
import dev.joist.table.TableSchema;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes each value after its column's name. The first column also opens the object. */
final class JsonCellEncoder implements CellEncoder {
  private static final long serialVersionUID = 1L;
  private static final byte[] NULL = "null".getBytes(UTF_8);

  private final byte[][] prefixes;
  private final String rowEnd;
  private final @Nullable String fill;

  private JsonCellEncoder(byte[][] prefixes, String rowEnd, @Nullable String fill) {
    this.prefixes = prefixes;
    this.rowEnd = rowEnd;
    this.fill = fill;
  }

  static JsonCellEncoder of(
      String rowStart, TableSchema schema, String rowEnd, @Nullable String fill) {
    List<String> names = schema.distinctNames();
    byte[][] prefixes = new byte[names.size()][];
    Arrays.setAll(
        prefixes,
        i ->
            ((i == 0 ? rowStart : "") + new String(JsonStrings.name(names.get(i)), UTF_8))
                .getBytes(UTF_8));
    return new JsonCellEncoder(prefixes, rowEnd, fill);
  }

  @Override
  public ValueForm form(int column, ColumnType type) {
    return ValueForm.of(ValueForm.Style.JSON, type);
  }

  @Override
  public CellEncoder slice(int from, int to) {
    return new JsonCellEncoder(Arrays.copyOfRange(prefixes, from, to), rowEnd, fill);
  }

  @Override
  public void write(ColumnVector[] columns, int row, Bytes out) {
    for (int i = 0; i < columns.length; i++) {
      writePrefix(i, out);
      if (columns[i].isNull(row)) {
        out.add(NULL);
      } else {
        out.add(columns[i].bytes(), columns[i].start(row), columns[i].end(row));
      }
    }
  }

  private void writePrefix(int column, Bytes out) {
    if (column > 0) {
      out.add(',');
    }
    out.add(prefixes[column]);
  }

  @Override
  public byte[] constant(@Nullable String value) {
    String text = value == null ? fill : value;
    Bytes out = new Bytes();
    writePrefix(0, out);
    out.add(text == null ? NULL : JsonStrings.quote(text));
    return out.toArray();
  }

  @Override
  public byte[] delimiter() {
    return new byte[] {','};
  }

  @Override
  public byte[] rowEnd() {
    return rowEnd.getBytes(UTF_8);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof JsonCellEncoder encoder
        && Arrays.deepEquals(prefixes, encoder.prefixes)
        && rowEnd.equals(encoder.rowEnd)
        && Objects.equals(fill, encoder.fill);
  }

  @Override
  public int hashCode() {
    return Arrays.deepHashCode(prefixes);
  }
}
