package dev.joist.format.delimited.scan;

import java.io.IOException;

/** Text that cannot be read any further, so that not even rejecting a row gets past it. */
public class UnreadableTextException extends IOException {
  private static final long serialVersionUID = 1L;

  private final long line;

  public UnreadableTextException(long line, String problem) {
    super(problem);
    this.line = line;
  }

  public long line() {
    return line;
  }

  /** The whole message, for the file of this name. */
  public String describe(String file) {
    return describe(file, line);
  }

  /** The whole message, where the scanner did not know the file's own lines. */
  public String describe(String file, long fileLine) {
    return file + ", line " + fileLine + ": " + getMessage();
  }
}
