package dev.joist.source.database.spool;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Swar;
import java.util.Arrays;

/**
 * Reads an array of PostgreSQL, such as <code>{1,NULL,"a b"}</code>, as a list. A list cannot hold
 * one that has several dimensions, or whose first index is not 1.
 */
final class ArrayParser implements ValueParser {
  private static final byte[] NULL = "NULL".getBytes(US_ASCII);

  private final ValueParser elements;
  private final Bytes element = new Bytes();

  ArrayParser(ValueParser elements) {
    this.elements = elements;
  }

  @Override
  public boolean parse(byte[] bytes, int from, int to, Bytes out) {
    if (to - from < 2 || bytes[from] != '{' || bytes[from + 1] == '{') {
      return false;
    }
    int at = from + 1;
    while (at < to - 1) {
      boolean quoted = bytes[at] == '"';
      at = 1 + (quoted ? takeQuoted(bytes, at + 1, to - 1) : takeBare(bytes, at, to - 1));
      if (!quoted && Arrays.equals(element.array(), 0, element.size(), NULL, 0, NULL.length)) {
        out.addNull();
        continue;
      }
      int length = out.openLength();
      if (!elements.parse(element.array(), 0, element.size(), out)) {
        return false;
      }
      out.closeLength(length);
    }
    return true;
  }

  /** Returns the index after the element. */
  private int takeBare(byte[] bytes, int from, int to) {
    int end = Swar.indexOf(bytes, from, to, ',');
    element.clear();
    element.add(bytes, from, end);
    return end;
  }

  /** Returns the index after the closing quote. */
  private int takeQuoted(byte[] bytes, int from, int to) {
    element.clear();
    int at = from;
    while (at < to && bytes[at] != '"') {
      if (bytes[at] == '\\') {
        at++;
      }
      element.add(bytes[at++]);
    }
    return at + 1;
  }
}
