package dev.joist.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.kernel.key.VectorEncoder;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.type.ColumnType;
import dev.joist.kernel.value.Casts;
import dev.joist.kernel.value.Conversion;
import dev.joist.kernel.value.DecimalCommas;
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

  /** Returns a column in the type that this file has it in, after each {@link #convert}. */
  VectorEncoder.Column asRead(int column, int origin) {
    int place = file.places().get(column);
    ColumnType inputType = file.types().get(column);
    ColumnVector own = batch.columns().get(place);
    if (own != null) {
      ColumnType type = batch.types().get(place);
      return file.decimalComma()
              && (inputType == ColumnType.Simple.JSON_SCALAR || inputType == ColumnType.Simple.JSON)
          ? new VectorEncoder.Column(
              converted(own, Casts.of(type, inputType).andThen(DecimalCommas.OF_JSON)),
              inputType,
              inputType)
          : new VectorEncoder.Column(own, type, inputType);
    }
    // All its rows have one text, such as a folder's, or null.
    ColumnVector values = new ColumnVector(origin);
    String text = file.constants().get(place);
    if (text == null) {
      values.setNulls(-1L);
      values.setAbsent(-1L);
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
    boolean joinsText = file.decimalComma() && read.inputType().isNumber() && type.isText();
    return converted(
        read.values(), joinsText ? conversion.andThen(DecimalCommas.OF_TEXT) : conversion);
  }

  private ColumnVector converted(ColumnVector values, Conversion conversion) {
    if (conversion.equals(Conversion.NONE)) {
      return values;
    }
    ColumnVector converted = values.newSibling();
    converters.add(new VectorConverter(values, conversion, converted));
    return converted;
  }

  /** Converts the rows that the batch has now. */
  public void convert() {
    for (int i = 0; i < converters.size(); i++) {
      converters.get(i).convert(batch.rows());
    }
  }
}
