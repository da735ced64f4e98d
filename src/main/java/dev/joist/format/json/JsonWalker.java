package dev.joist.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.value.JsonScanner;
import dev.joist.kernel.value.JsonStrings;
import dev.joist.words.Phrases;

/**
 * Follows the structure of JSON documents as their bytes arrive, and keeps only the current name.
 * So it can stop at the end of any buffer, and a document of any size needs no memory. It checks
 * punctuation, but not the spelling of the values that it passes.
 */
final class JsonWalker {
  static final int MAX_DEPTH = 1_000;

  /** A longer name is cut off. It can be no part of a path that someone types. */
  private static final int MAX_NAME_BYTES = 4 << 10;

  private final Visitor visitor;
  private final boolean[] isArray = new boolean[MAX_DEPTH + 1];
  private final Bytes name = new Bytes();
  private final JsonScanner scanner = new JsonScanner();
  private State state = State.BEFORE_VALUE;
  private boolean afterComma;
  private boolean escaped;
  private int depth;
  private long line;

  /** Is told of the values that a walker meets. */
  interface Visitor {
    /** Takes the first byte of a value, and returns whether to stop before that value. */
    boolean stopsAt(byte first, JsonWalker at) throws UnreadableJsonException;

    /**
     * Takes the end of an object or an array. The walker's depth is again what it was before that
     * began.
     */
    void closed(JsonWalker at) throws UnreadableJsonException;
  }

  private enum State {
    BEFORE_NAME,
    IN_NAME,
    BEFORE_COLON,
    BEFORE_VALUE,
    STOPPED,
    IN_STRING,
    IN_WORD,
    AFTER_VALUE
  }

  JsonWalker(Visitor visitor, long line) {
    this.visitor = visitor;
    this.line = line;
  }

  /** Walks until the visitor stops it or the bytes end, and returns that index. */
  int walk(byte[] bytes, int from, int to) throws UnreadableJsonException {
    int at = from;
    while (at < to && state != State.STOPPED) {
      if (state == State.IN_STRING || state == State.IN_NAME) {
        at = walkString(bytes, at, to);
      } else {
        take(bytes[at]);
        at += state == State.STOPPED ? 0 : 1;
      }
    }
    return at;
  }

  private int walkString(byte[] bytes, int from, int to) throws UnreadableJsonException {
    int at = from;
    boolean isClosed = false;
    while (at < to && !isClosed) {
      byte value = bytes[at++];
      if (value == '\n') {
        throw malformed("a string is not closed on its line");
      }
      isClosed = value == '"' && !escaped;
      escaped = value == '\\' && !escaped;
    }
    if (state == State.IN_NAME) {
      name.add(bytes, from, Math.min(at, from + MAX_NAME_BYTES - name.size()));
    }
    if (isClosed) {
      state = state == State.IN_NAME ? State.BEFORE_COLON : State.AFTER_VALUE;
    }
    return at;
  }

  private void take(byte value) throws UnreadableJsonException {
    if (state == State.IN_WORD) {
      if (isPartOfWord(value)) {
        return;
      }
      state = State.AFTER_VALUE;
    }
    if (value == ' '
        || value == '\n'
        || value == '\t'
        || value == '\r'
        || (depth == 0 && isPartOfMark(value))) {
      line += value == '\n' ? 1 : 0;
    } else if (state == State.BEFORE_COLON) {
      expect(':', value, "a colon");
      state = State.BEFORE_VALUE;
    } else if (state == State.BEFORE_NAME) {
      beginName(value);
    } else if (state == State.BEFORE_VALUE || depth == 0) {
      beginValue(value);
    } else if (value == ',') {
      state = isInArray() ? State.BEFORE_VALUE : State.BEFORE_NAME;
      afterComma = true;
    } else {
      expect(isInArray() ? ']' : '}', value, "a comma or a closing bracket");
      close();
    }
  }

  private static boolean isPartOfWord(byte value) {
    return Character.isLetterOrDigit(value) || value == '-' || value == '+' || value == '.';
  }

  /** Concatenated files may have a byte-order mark before any document. */
  private static boolean isPartOfMark(byte value) {
    return value == (byte) 0xEF || value == (byte) 0xBB || value == (byte) 0xBF;
  }

  private void beginName(byte value) throws UnreadableJsonException {
    if (value == '}' && !afterComma) {
      close();
      return;
    }
    expect('"', value, "a name in quotes");
    name.clear();
    name.add('"');
    state = State.IN_NAME;
  }

  private void beginValue(byte first) throws UnreadableJsonException {
    if (isInArray() && (first == ',' || (first == ']' && afterComma))) {
      throw new UnreadableJsonException(
          line,
          "the array has a comma with no element on one side, so a row may be missing. If none is, remove the comma.");
    }
    if (isInArray() && first == ']') {
      close();
    } else if (visitor.stopsAt(first, this)) {
      state = State.STOPPED;
    } else if (first == '{' || first == '[') {
      open(first == '[');
    } else if (first == '"' || isPartOfWord(first)) {
      state = first == '"' ? State.IN_STRING : State.IN_WORD;
    } else {
      throw malformed("a value is missing");
    }
  }

  private void open(boolean array) throws UnreadableJsonException {
    if (depth == MAX_DEPTH) {
      throw new UnreadableJsonException(
          line,
          "the document is nested deeper than the limit of "
              + Phrases.count(MAX_DEPTH, "level")
              + ".");
    }
    isArray[++depth] = array;
    afterComma = false;
    state = array ? State.BEFORE_VALUE : State.BEFORE_NAME;
  }

  private void close() throws UnreadableJsonException {
    depth--;
    state = State.AFTER_VALUE;
    visitor.closed(this);
  }

  private void expect(char wanted, byte value, String what) throws UnreadableJsonException {
    if (value != wanted) {
      throw malformed(what + " is missing");
    }
  }

  private UnreadableJsonException malformed(String problem) {
    return new UnreadableJsonException(
        line,
        problem
            + ", so the document is not valid JSON, and rows may be missing. Mend it, or fetch it again.");
  }

  /** Returns whether the visitor has stopped it before a value. */
  boolean isStopped() {
    return state == State.STOPPED;
  }

  /** Goes on after the value that it stopped at, which has these bytes. */
  void pass(byte[] bytes, int from, int to) {
    for (int at = from; at < to; at++) {
      line += bytes[at] == '\n' ? 1 : 0;
    }
    state = State.AFTER_VALUE;
  }

  /** Takes the end of the text, and refuses one that is inside a document. */
  void finish() throws UnreadableJsonException {
    if (depth > 0 || isStopped()) {
      throw new UnreadableJsonException(
          line,
          "the "
              + (depth > 0 && isArray[1] ? "array" : "document")
              + " is never closed, so the file may be cut off. Fetch or write it again.");
    }
  }

  /** Returns how many objects and arrays are open. */
  int depth() {
    return depth;
  }

  /** Returns whether the innermost of those is an array. */
  boolean isInArray() {
    return isArray[depth];
  }

  /** Returns the name of the member whose value begins. */
  String name() {
    boolean isValid = scanner.skipString(name.array(), 0, name.size()) == name.size();
    return isValid
        ? JsonStrings.text(name.array(), 1, name.size() - 1)
        : new String(name.toArray(), UTF_8);
  }

  long line() {
    return line;
  }
}
