package dev.joist.kernel.row;

import dev.joist.kernel.type.ColumnType;
import dev.joist.kernel.type.ValueForm;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How an output encodes values. Rows are encoded so as they are read, and then only copied. */
public interface CellEncoder extends Serializable {
  /** Returns how it wants the values of one of its columns, which has this type. */
  default ValueForm form(int column, ColumnType type) {
    return ValueForm.of(ValueForm.Style.TEXT, type);
  }

  /** Returns whether its writing may throw a {@link BadValueException}. */
  default boolean mayRefuse() {
    return false;
  }

  /** Returns whether it writes {@link VerbatimText} of this delimiter as it stands. */
  default boolean copiesTextSeparatedBy(int delimiter) {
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

  /** Likewise writes the first rows, and gives each its {@link Span}. Gaps may lie between them. */
  default void write(ColumnVector[] columns, int rows, Bytes out, long[] spans) {
    for (int row = 0; row < rows; row++) {
      int start = out.size();
      write(columns, row, out);
      spans[row] = Span.of(start, out.size());
    }
  }

  /** Returns a text as its first column; null stands for an absent value. */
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
