package dev.joist.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.kernel.key.VectorEncoder;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.type.ColumnType;
import dev.joist.kernel.value.Casts;
import dev.joist.kernel.value.Conversion;
import dev.joist.kernel.value.VectorConverter;
import dev.joist.table.ColumnBatch;
import dev.joist.table.FileColumns;
import java.util.ArrayList;
import java.util.List;

/**
 * The stored columns of an input in one file's batch: those that its reader fills, and those that
 * the file lacks. For one thread.
 */
public final class StoredColumns {
  private final ColumnBatch batch;
  private final FileColumns file;
  private final List<VectorConverter> converters = new ArrayList<>();

  public StoredColumns(ColumnBatch batch, FileColumns file) {
    this.batch = batch;
    this.file = file;
  }

  /** Returns a column in the type that this file has it in. */
  VectorEncoder.Column asRead(int column, int origin) {
    int place = file.places().get(column);
    ColumnType inputType = file.types().get(column);
    ColumnVector own = batch.columns().get(place);
    if (own != null) {
      return new VectorEncoder.Column(own, batch.types().get(place), inputType);
    }
    // All its rows have one text, such as a folder's, or null.
    ColumnVector values = new ColumnVector(origin);
    String text = file.constants().get(place);
    if (text == null) {
      values.setNulls(-1L);
      return new VectorEncoder.Column(values, ColumnType.Simple.NULL, inputType);
    }
    values.buffer().add(text.getBytes(UTF_8));
    for (int row = 0; row < RowBatch.MAX_ROWS; row++) {
      values.set(row, 0, values.buffer().size());
    }
    return new VectorEncoder.Column(values, ColumnType.Simple.TEXT, inputType);
  }

  /**
   * Returns a vector that has a column's values in a type that holds them, after each {@link
   * #convert}.
   */
  public ColumnVector inType(int column, int origin, ColumnType type) {
    VectorEncoder.Column read = asRead(column, origin);
    Conversion conversion =
        Casts.of(read.type(), read.inputType()).andThen(Casts.of(read.inputType(), type));
    if (conversion.equals(Conversion.NONE)) {
      return read.values();
    }
    ColumnVector converted = read.values().newSibling();
    converters.add(new VectorConverter(read.values(), conversion, converted));
    return converted;
  }

  /** Converts the rows that the batch has now. */
  public void convert() {
    for (int i = 0; i < converters.size(); i++) {
      converters.get(i).convert(batch.rows());
    }
  }
}
