package dev.joist.format.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.joist.kernel.row.Swar;
import dev.joist.kernel.value.JsonScanner;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.regex.Pattern;

/**
 * Refuses a value that spans several lines of a file that is read line by line. Its lines cannot
 * just be set aside, since an inner object on a line of its own would pass for a row.
 */
final class SpanningValues {
  private static final int HEAD_BYTES = 4 << 10;
  private static final int MAX_FIRST_VALUE_BYTES = 1 << 20;
  private static final Pattern INDENTED_OBJECT = Pattern.compile("\\s*\\{[ \\t\\r]*\\n\\s*\"");

  private State state = State.OUTSIDE;
  private long objectLine;

  /** What the last lines that are not blank were. */
  private enum State {
    OUTSIDE,
    /** A line after which a value must follow. */
    BEFORE_VALUE,
    /** Such a line, and then a whole object. */
    AFTER_OBJECT
  }

  /**
   * Returns whether a text begins with such a value, and so is not to be read line by line. In an
   * ordinary file, the first line settles it.
   */
  static boolean beginsWithOne(InputStream in) throws IOException {
    byte[] head = in.readNBytes(HEAD_BYTES);
    String text = new String(head, ISO_8859_1);
    int start = JsonScanner.skipSpaces(head, 0, head.length);
    int lineEnd = text.indexOf('\n', start);
    if (INDENTED_OBJECT.matcher(text).lookingAt()) {
      return true;
    }
    byte[] bytes = Arrays.copyOf(head, head.length + Swar.SLACK_BYTES);
    JsonScanner scanner = new JsonScanner();
    if (lineEnd < 0 || scanner.skipValue(bytes, start, lineEnd) != JsonScanner.MALFORMED) {
      return false;
    }
    bytes = Arrays.copyOf(head, MAX_FIRST_VALUE_BYTES + Swar.SLACK_BYTES);
    int end = head.length + in.readNBytes(bytes, head.length, MAX_FIRST_VALUE_BYTES - head.length);
    return scanner.skipValue(bytes, start, end) != JsonScanner.MALFORMED;
  }

  /**
   * Returns whether the next line could still reveal that an object was part of a multi-line value.
   */
  boolean isUndecided() {
    return state != State.OUTSIDE;
  }

  /**
   * Takes the next line that is not blank.
   *
   * @param isObject whether it is one whole object
   */
  void add(JsonRecords line, boolean isObject) throws UnreadableJsonException {
    if (isObject) {
      state = state == State.BEFORE_VALUE ? State.AFTER_OBJECT : State.OUTSIDE;
      objectLine = line.line();
      return;
    }
    byte[] bytes = line.bytes();
    if (state == State.AFTER_OBJECT && ",]}".indexOf(bytes[line.start()]) >= 0) {
      throw spanning(objectLine);
    }
    int last = line.end() - 1;
    while (JsonScanner.skipSpaces(bytes, last, last + 1) > last) {
      last--;
    }
    state = "[,:".indexOf(bytes[last]) >= 0 ? State.BEFORE_VALUE : State.OUTSIDE;
  }

  private static UnreadableJsonException spanning(long line) {
    return new UnreadableJsonException(
        line,
        "an object spans several lines here, but the file begins with one on each line. If the outermost objects are its rows, give --records . (with left- or right- for one input).");
  }
}
