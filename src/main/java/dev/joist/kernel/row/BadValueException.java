package dev.joist.kernel.row;

/** A value that a {@link CellEncoder} cannot take, which makes its row a bad one. */
public final class BadValueException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String wayOut;
  private final boolean endsRun;

  /** It has no stack trace, since every row may be bad. */
  public BadValueException(String reason, String wayOut) {
    this(reason, wayOut, false);
  }

  private BadValueException(String reason, String wayOut, boolean endsRun) {
    super(reason, null, false, false);
    this.wayOut = wayOut;
    this.endsRun = endsRun;
  }

  /** A value which shows that other rows are misread, so that setting its row aside is no cure. */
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
