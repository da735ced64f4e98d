package dev.joist.kernel.row;

/** A value that a {@link CellEncoder} cannot take, which makes its row a bad one. */
public final class BadValueException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String wayOut;
  private final boolean endsRun;

  /** Creates the exception without a stack trace, which would be too slow when every row is bad. */
  public BadValueException(String reason, String wayOut) {
    this(reason, wayOut, false);
  }

  private BadValueException(String reason, String wayOut, boolean endsRun) {
    super(reason, null, false, false);
    this.wayOut = wayOut;
    this.endsRun = endsRun;
  }

  /**
   * Returns an exception that ends the run even if bad rows are set aside, because this value shows
   * that other rows are being misread.
   */
  public static BadValueException endingRun(String reason, String wayOut) {
    return new BadValueException(reason, wayOut, true);
  }

  public String reason() {
    return String.valueOf(getMessage());
  }

  public String wayOut() {
    return wayOut;
  }

  /** Returns whether the run must end even if bad rows are set aside. */
  public boolean endsRun() {
    return endsRun;
  }
}
