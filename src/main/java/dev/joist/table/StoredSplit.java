package dev.joist.table;

import dev.joist.kernel.key.RowLayout;
import java.io.Serializable;

/**
 * Rows that an earlier step of this run stored, and that one task can read. Their cells are encoded
 * already.
 */
public interface StoredSplit extends Serializable {
  long dataBytes();

  RowReader open(RowLayout layout);
}
