package dev.joist.job;

import java.util.function.UnaryOperator;
import org.apache.beam.sdk.annotations.Internal;
import org.jspecify.annotations.Nullable;

/** A join that did not succeed. The message says what went wrong, where, and the way out. */
public abstract class JoistException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private String message;

  protected JoistException(String message, @Nullable Throwable cause) {
    super(message, cause);
    this.message = message;
  }

  @Override
  public String getMessage() {
    return message;
  }

  /** Changes the message, and keeps the type and the stack trace. */
  @Internal
  public void reword(UnaryOperator<String> change) {
    message = change.apply(message);
  }
}
