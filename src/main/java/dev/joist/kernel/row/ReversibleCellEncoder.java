package dev.joist.kernel.row;

/** An encoder of text whose cells can be taken apart again. */
public interface ReversibleCellEncoder extends CellEncoder {
  /** Decodes one cell, and appends each of its values with a length prefix. */
  void decode(byte[] bytes, long cell, Bytes out);

  /**
   * Returns an encoder that writes the same bytes, except that it tells an empty text from null.
   */
  ReversibleCellEncoder withNulls();
}
