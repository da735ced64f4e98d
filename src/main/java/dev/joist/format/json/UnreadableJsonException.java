package dev.joist.format.json;

import dev.joist.job.BadDataException;
import java.io.IOException;

/** JSON that cannot be read any further, so that not even rejecting a row gets past it. */
class UnreadableJsonException extends IOException {
  private static final long serialVersionUID = 1L;

  private final long line;

  UnreadableJsonException(long line, String problem) {
    super(problem);
    this.line = line;
  }

  long line() {
    return line;
  }

  BadDataException asBadData(String file) {
    return new BadDataException(file + ", line " + line + ": " + getMessage());
  }
}
