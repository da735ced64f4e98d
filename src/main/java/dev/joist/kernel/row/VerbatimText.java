package dev.joist.kernel.row;

/**
 * Rows of delimited text that are quoted just as Joist would write them. So a run of neighbouring
 * columns can be copied, or pointed at, in one piece.
 */
public interface VerbatimText {
  /** Stands for the delimiter of a reader that offers no such text. */
  int NO_DELIMITER = Integer.MIN_VALUE;

  byte[] bytes();

  /**
   * Returns the {@link Span} of a row's text, from the start of one column to the end of another.
   */
  long span(int row, int first, int last);

  /** Returns where a row begins in its file. After the last row, returns where that one ends. */
  long offset(int row);

  /** Returns the number that the split's scanner gives the first row's line. */
  long firstLine();
}
