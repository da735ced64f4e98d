package dev.joist.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Serializable;
import java.util.Arrays;

/** One predicate of {@code --where}, on a column's text. A null compares as the empty string. */
public final class RowFilter implements Serializable {
  private final String name;
  private final boolean wantsEqual;
  private final byte[] value;

  /** Reads {@code NAME=TEXT} or {@code NAME!=TEXT}. */
  public RowFilter(String condition) {
    int equals = condition.indexOf('=');
    wantsEqual = condition.charAt(equals - 1) != '!';
    name = condition.substring(0, wantsEqual ? equals : equals - 1).strip();
    value = condition.substring(equals + 1).getBytes(UTF_8);
  }

  /** A predicate, and the position of its column in one file. */
  public record Placed(RowFilter filter, int place) implements Serializable {}

  public String name() {
    return name;
  }

  public boolean holds(byte[] bytes, int from, int to) {
    return Arrays.equals(bytes, from, to, value, 0, value.length) == wantsEqual;
  }

  public boolean holds(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    return holds(bytes, 0, bytes.length);
  }
}
