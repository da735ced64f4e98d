package dev.joist.job;

/** The request is wrong: an option, a missing input, an unknown column, an output that exists. */
public final class InvalidJobException extends JoistException {
  private static final long serialVersionUID = 1L;

  public InvalidJobException(String message) {
    super(message, null);
  }
}
