package dev.joist.kernel.row;

/** An encoder of text whose cells can be taken apart again. */
public interface ReversibleCellEncoder extends CellEncoder {
  /** Decodes one cell, and appends each of its values with a length prefix. */
  void decode(byte[] bytes, long cell, Bytes out);

  /**
   * Appends a cell with some of its values replaced.
   *
   * @param replacements for each of its first columns, the {@link Span} among the values of a text
   *     that is not empty, or 0 to keep what it has
   */
  void splice(byte[] bytes, long cell, byte[] values, long[] replacements, Bytes out);

  /**
   * Returns an encoder that writes the same bytes, except that it tells an empty text from null.
   */
  ReversibleCellEncoder withNulls();
}
