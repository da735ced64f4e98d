package dev.joist.kernel.key;

import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Fields;
import dev.joist.kernel.row.Row;

/** Encodes values into {@link Row}s. */
public interface RowEncoder {
  /**
   * Adds the encoded form of one row, and returns false if it was dropped for its missing key.
   *
   * @throws BadValueException having added a part of it
   */
  boolean encode(Fields fields, Bytes out);
}
