package dev.joist.kernel.row;

import dev.joist.job.Side;
import java.io.IOException;

/**
 * Receives the rows of one output. Each comes with the input row that determines its position if
 * the order of the inputs is restored.
 */
public interface RowTarget {
  /** The input row whose position an output row takes. */
  enum Owner {
    LEFT,
    RIGHT,
    /** The pair sorts by its left row first, and then by its right row. */
    PAIR;

    public static Owner of(Side side) {
      return side == Side.LEFT ? LEFT : RIGHT;
    }
  }

  /**
   * Writes one row.
   *
   * @param own the owner's row, which for a pair is the left
   */
  void write(RowTemplate template, Row left, Row right, Owner owner, Row own) throws IOException;

  /** Writes a set of rows. Each is made from the rows at the same index of the two batches. */
  void write(RowTemplate template, RowBatch left, RowBatch right, long rows, Owner owner)
      throws IOException;

  /** Passes on whatever it has gathered. */
  void flush() throws IOException;
}
