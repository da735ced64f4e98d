package dev.joist.table.header;

/**
 * Checks that a header of several rows is only ever repeated whole. One of its rows alone may
 * belong to another header, such as the same "Units" under another year.
 *
 * <p>Sets of the header's rows are bit masks, in which bit 0 is the first row.
 */
public final class HeaderSequence {
  /** What an error says of a row that {@link #accepts} refuses. */
  public static final String BROKEN =
      "the header is repeated only in part, so the rows below it may have other columns.";

  private static final int FIRST = 1;

  private final int height;

  /** The rows that may come next. Data may come wherever the first row may. */
  private int expected = FIRST;

  public HeaderSequence(int height) {
    this.height = height;
  }

  /** Allows any row next, for a reader that begins in the middle of a file. */
  public void allowAny() {
    expected = (1 << height) - 1;
  }

  /** Returns whether the next row may have to continue a header. */
  public boolean isOpen() {
    return expected != FIRST;
  }

  /**
   * Takes the next row that is not blank, and returns whether it may stand there.
   *
   * @param equalRows the rows of the header that it equals
   */
  public boolean accepts(int equalRows) {
    int fitting = expected & (equalRows == 0 ? FIRST : equalRows);
    int following = equalRows == 0 ? FIRST : fitting << 1;
    expected = (following | (following >>> height)) & ((1 << height) - 1);
    return fitting != 0;
  }
}
