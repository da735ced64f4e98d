package dev.joist.kernel.row;

/** A value that a {@link CellEncoder} cannot take, which makes its row a bad one. */
public final class BadValueException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String wayOut;

  /** It has no stack trace, since every row may be bad. */
  public BadValueException(String reason, String wayOut) {
    super(reason, null, false, false);
    this.wayOut = wayOut;
  }

  public String reason() {
    return String.valueOf(getMessage());
  }

  public String wayOut() {
    return wayOut;
  }
}
