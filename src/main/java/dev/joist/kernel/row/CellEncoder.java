package dev.joist.kernel.row;

import dev.joist.kernel.type.ColumnType;
import dev.joist.kernel.type.ValueForm;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Encodes values in the format of one output. Values are encoded as their rows are read, so the
 * join itself only copies bytes.
 */
public interface CellEncoder extends Serializable {
  /** Returns the form in which this encoder takes the values of a column of the given type. */
  default ValueForm form(int column, ColumnType type) {
    return ValueForm.of(ValueForm.Style.TEXT, type);
  }

  /** Returns whether {@code write} may throw a {@link BadValueException}. */
  default boolean mayRefuse() {
    return false;
  }

  /**
   * Returns whether {@link VerbatimText} with this delimiter can be copied to the output unchanged.
   */
  default boolean copiesTextSeparatedBy(int delimiter) {
    return false;
  }

  /**
   * Returns whether a cell of one number is just that number's text, and a cell of one null is
   * empty.
   */
  default boolean writesNumbersBare() {
    return false;
  }

  /** Returns the encoder of some of its columns. */
  default CellEncoder slice(int from, int to) {
    return this;
  }

  /**
   * Writes one row of columns that are in its {@link #form}, with {@link #delimiter} between them.
   */
  void write(ColumnVector[] columns, int row, Bytes out);

  /**
   * Writes the first {@code rows} rows, and stores the {@link Span} of each in {@code spans}. The
   * output may have unused bytes between rows.
   */
  default void write(ColumnVector[] columns, int rows, Bytes out, long[] spans) {
    for (int row = 0; row < rows; row++) {
      int start = out.size();
      write(columns, row, out);
      spans[row] = Span.of(start, out.size());
    }
  }

  /** Encodes a constant as a value of the first column. Null stands for an absent value. */
  byte[] constant(@Nullable String value);

  default byte[] delimiter() {
    return new byte[0];
  }

  default byte[] rowEnd() {
    return new byte[0];
  }

  /** Writes one whole row of texts. It is for headers and rejects, not for the loop over rows. */
  default void writeRow(List<String> texts, Bytes out) {
    for (int i = 0; i < texts.size(); i++) {
      if (i > 0) {
        out.add(delimiter());
      }
      out.add(slice(i, i + 1).constant(texts.get(i)));
    }
    out.add(rowEnd());
  }
}
