package dev.joist.kernel.value;

/** A value that its column's type cannot hold. The message says which, and the way out. */
public final class UnfitValueException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public UnfitValueException(String message) {
    super(message);
  }
}
