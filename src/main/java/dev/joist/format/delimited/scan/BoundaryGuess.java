package dev.joist.format.delimited.scan;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.OptionalLong;

/**
 * Guesses where a record begins in the middle of a file: at the first line from which the next few
 * records look right. A line inside a quoted value seldom passes. Any start of a record will do,
 * not only the first, since the splits on both sides of it make the same guess.
 */
public final class BoundaryGuess {
  private static final int WINDOW_BYTES = 16 << 10;
  private static final int MAX_LINES = 64;
  private static final int RECORDS = 4;

  private final Dialect dialect;
  private final int width;

  public BoundaryGuess(Dialect dialect, int width) {
    this.dialect = dialect.withoutFooter();
    this.width = width;
  }

  /**
   * Returns the distance from the start of {@code text} to a likely start of a record, or to the
   * end of the text. Returns nothing if no line ends within {@code maxBytes}.
   */
  public OptionalLong distance(InputStream text, long maxBytes) throws IOException {
    byte[] window = text.readNBytes(WINDOW_BYTES);
    long skipped = 0;
    int first = nextLine(window, 0);
    while (first == window.length && window.length == WINDOW_BYTES) {
      if (skipped > maxBytes) {
        return OptionalLong.empty();
      }
      // The last byte is kept, as it may end a line.
      skipped += WINDOW_BYTES - 1;
      window[0] = window[WINDOW_BYTES - 1];
      window = Arrays.copyOf(window, 1 + text.readNBytes(window, 1, WINDOW_BYTES - 1));
      first = nextLine(window, 0);
    }
    int start = first;
    for (int line = 0; line < MAX_LINES && start < window.length; line++) {
      if (!mayContinueValue(window, start)
          && ((dialect.quote() == Dialect.NONE && !dialect.escapesEverywhere())
              || looksRight(window, start))) {
        return OptionalLong.of(skipped + start);
      }
      start = nextLine(window, start);
    }
    return OptionalLong.of(skipped + first);
  }

  /** Returns the start of the line after an index, or else the length. */
  private static int nextLine(byte[] bytes, int from) {
    for (int at = from + 1; at < bytes.length; at++) {
      if (bytes[at - 1] == '\n' || (bytes[at - 1] == '\r' && bytes[at] != '\n')) {
        return at;
      }
    }
    return bytes.length;
  }

  private boolean mayContinueValue(byte[] window, int start) {
    return dialect.escapesEverywhere()
        && (window[start - 1] == '\r' || (start > 1 && window[start - 2] == dialect.escape()));
  }

  private boolean looksRight(byte[] window, int start) throws IOException {
    int length = window.length - start;
    RecordScanner scanner =
        new RecordScanner(
            new ByteArrayInputStream(window, start, length),
            dialect,
            TextPosition.START,
            0,
            WINDOW_BYTES);
    int records = 0;
    try {
      // The window's end may have cut the last record short.
      while (records < RECORDS && scanner.next() && scanner.offset() < length) {
        if (!scanner.isBlank() && !scanner.isComment()) {
          if (scanner.defect() != null
              || scanner.fields().count() != width
              || scanner.hasBareQuote()) {
            return false;
          }
          records++;
        }
      }
    } catch (UnreadableTextException cutShort) {
      return records > 0;
    }
    return records > 0;
  }
}
