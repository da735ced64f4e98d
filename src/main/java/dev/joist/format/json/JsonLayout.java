package dev.joist.format.json;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Where the rows of a file are.
 *
 * @param path the names that lead to their array in each document, with dots between. It is empty
 *     if they are the outermost objects, or in the outermost arrays. It is null if each line is a
 *     row.
 */
record JsonLayout(@Nullable String path) implements Serializable {
  static final JsonLayout LINES = new JsonLayout(null);
  static final JsonLayout OUTERMOST = new JsonLayout("");

  /** The value of {@code --records} that means {@link #OUTERMOST}. */
  static final String OUTERMOST_OPTION = ".";

  static JsonLayout ofOption(String records) {
    return records.equals(OUTERMOST_OPTION) ? OUTERMOST : new JsonLayout(records);
  }

  /** Returns whether each line is a row, so that reading can begin at any line. */
  boolean isLines() {
    return path == null;
  }
}
