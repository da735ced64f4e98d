package dev.joist.kernel.row;

import dev.joist.job.Side;
import java.io.IOException;

/** Takes the rows of one output, each with what gives it its place in the order of the inputs. */
public interface RowTarget {
  /** Whose position a written row takes. */
  enum Owner {
    LEFT,
    RIGHT,
    /** The left row's, and among that row's pairs the right row's. */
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

  /** Writes a set of rows, each from the rows in its place in two batches. */
  void write(RowTemplate template, RowBatch left, RowBatch right, long rows, Owner owner)
      throws IOException;

  /** Passes on whatever it has gathered. */
  void flush() throws IOException;
}
