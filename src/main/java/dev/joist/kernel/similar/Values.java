package dev.joist.kernel.similar;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.joist.kernel.key.Words;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.row.Swar;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A cursor over the values by which one row is compared. Their cell holds a hash of the cleaned
 * values, then each of those, and then each as it was written. It is empty if all of them are.
 */
final class Values {
  /** No more of a value is shown for review, or matched with a decision. */
  private static final int MAX_WRITTEN_CHARS = 1_000;

  private final Text[] columns;
  private byte[] bytes = new byte[0];
  private int writtenAt;
  private long hash;

  Values(int columns) {
    this.columns = new Text[columns];
    Arrays.setAll(this.columns, column -> new Text());
  }

  /** Adds the content of a cell. */
  static void write(List<String> values, Bytes out) {
    int start = out.extend(Long.BYTES);
    long hash = 0;
    boolean isEmpty = true;
    for (String value : values) {
      String words = Words.of(value);
      hash = Text.hash(words, hash);
      isEmpty &= words.isEmpty();
      Text.write(words, out);
    }
    if (isEmpty) {
      out.truncate(start);
      return;
    }
    Swar.setWord(out.array(), start, hash);
    for (String value : values) {
      byte[] written = shortened(value).getBytes(UTF_8);
      out.addWithLength(written, 0, written.length);
    }
  }

  private static String shortened(String value) {
    return value.codePointCount(0, value.length()) <= MAX_WRITTEN_CHARS
        ? value
        : value.substring(0, value.offsetByCodePoints(0, MAX_WRITTEN_CHARS));
  }

  /** Returns the {@link #hash} that a row with these values would have. */
  static long hash(List<String> values) {
    long hash = 0;
    for (String value : values) {
      hash = Text.hash(Words.of(value), hash);
    }
    return hash;
  }

  static long hash(byte[] bytes, long cell) {
    return Swar.word(bytes, Span.start(cell));
  }

  /** Returns a number that rows share if they are equal once cleaned. */
  long hash() {
    return hash;
  }

  /** Moves to a cell that is not empty. */
  Values read(byte[] array, long cell) {
    bytes = array;
    hash = hash(array, cell);
    writtenAt = Span.start(cell) + Long.BYTES;
    for (Text column : columns) {
      long span = Span.content(array, writtenAt);
      column.read(array, span);
      writtenAt = Span.end(span);
    }
    return this;
  }

  int columns() {
    return columns.length;
  }

  Text column(int column) {
    return columns[column];
  }

  boolean hasEmptyColumn() {
    for (Text column : columns) {
      if (column.isEmpty()) {
        return true;
      }
    }
    return false;
  }

  /** Returns the values as their input has them. */
  List<String> written() {
    List<String> values = new ArrayList<>(columns.length);
    for (int at = writtenAt; values.size() < columns.length; at = Bytes.contentEnd(bytes, at)) {
      values.add(requireNonNull(Bytes.nullableText(bytes, at)));
    }
    return values;
  }
}
