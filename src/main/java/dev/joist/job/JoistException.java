package dev.joist.job;

import org.jspecify.annotations.Nullable;

/** A join that did not succeed. The message says what went wrong, where, and the way out. */
public abstract class JoistException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  protected JoistException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
