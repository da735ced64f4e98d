package dev.joist.job;

/** The data is bad: a ragged row, an unclosed quote, undecodable bytes, a cut-off archive. */
public final class BadDataException extends JoistException {
  private static final long serialVersionUID = 1L;

  public BadDataException(String message) {
    super(message, null);
  }
}
