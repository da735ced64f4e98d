package dev.joist.kernel.value;

import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.type.ColumnType;
import dev.joist.kernel.type.ValueForm;

/** Turns values of one type into another type or form. Some keep a buffer, so for one thread. */
public interface Conversion {
  /** Changes nothing, so a caller that finds it need not copy. */
  Conversion NONE = (bytes, from, to, out) -> out.add(bytes, from, to);

  /**
   * Adds a value that is not null to a buffer.
   *
   * @throws UnfitValueException if the result cannot hold it
   */
  void apply(byte[] bytes, int from, int to, Bytes out);

  /** Converts the first rows of a vector into another. */
  default void apply(ColumnVector values, int rows, ColumnVector into) {
    Bytes out = into.clear();
    byte[] bytes = values.bytes();
    for (int row = 0; row < rows; row++) {
      if (!values.isNull(row)) {
        int start = out.size();
        apply(bytes, values.start(row), values.end(row), out);
        into.set(row, start, out.size());
      }
    }
    into.setNulls(values.nulls());
  }

  default Conversion andThen(Conversion next) {
    if (NONE.equals(this) || NONE.equals(next)) {
      return NONE.equals(this) ? next : this;
    }
    Bytes between = new Bytes();
    return (bytes, from, to, out) -> {
      between.clear();
      apply(bytes, from, to, between);
      next.apply(between.array(), 0, between.size(), out);
    };
  }

  /** Returns the conversion of a type's values into a form. */
  static Conversion of(ColumnType type, ValueForm form) {
    ColumnType wide = form.type();
    return Casts.of(type, wide)
        .andThen(
            switch (form.style()) {
              case TEXT -> Texts.of(wide);
              case JSON -> JsonTexts.of(wide);
              case TYPED -> NONE;
              case KEY ->
                  form.comparedWith().isNested()
                      ? CanonicalJson.of(wide)
                      : KeyTexts.of(wide, form.comparedWith(), form.zone());
            });
  }
}
