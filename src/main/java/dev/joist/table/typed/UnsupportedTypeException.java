package dev.joist.table.typed;

import java.io.IOException;

/** A type in a file's schema that no column of Joist can hold. The message names it. */
public final class UnsupportedTypeException extends IOException {
  private static final long serialVersionUID = 1L;

  public UnsupportedTypeException(String type) {
    super(type);
  }
}
