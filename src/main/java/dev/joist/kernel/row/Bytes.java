package dev.joist.kernel.row;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A growing buffer of bytes, which always has the slack that {@link Swar} needs. */
public final class Bytes {
  /** A length up to this takes one byte. */
  static final int MAX_SHORT_LENGTH = 0xFD;

  /** A longer length is written as this marker, followed by the length in four bytes. */
  private static final int LONG_LENGTH = 0xFF;

  /** In place of a length, this says that a value is null. */
  static final int NULL_MARK = 0xFE;

  /** A {@link #copy} may write this many bytes even when it is asked for fewer. */
  public static final int SHORT_COPY_BYTES = 4 * Long.BYTES;

  private static final int MAX_BYTES = Integer.MAX_VALUE - 64;

  private byte[] array;
  private int size;

  /** Takes a buffer, whose contents are valid only during the call. */
  public interface Sink {
    void accept(Bytes bytes) throws IOException;
  }

  public Bytes() {
    this(64);
  }

  public Bytes(int capacity) {
    array = new byte[capacity + Swar.SLACK_BYTES];
  }

  public byte[] array() {
    return array;
  }

  public int size() {
    return size;
  }

  public void clear() {
    size = 0;
  }

  /** Sets the size, within what has been filled. */
  public void truncate(int newSize) {
    size = newSize;
  }

  public byte[] toArray() {
    return Arrays.copyOf(array, size);
  }

  /** Makes room for this many more bytes. */
  public void reserve(long more) {
    if (more > array.length - Swar.SLACK_BYTES - size) {
      grow(size + more + Swar.SLACK_BYTES);
    }
  }

  private void grow(long needed) {
    if (needed > MAX_BYTES) {
      throw new OutOfMemoryError("A buffer cannot hold " + needed + " bytes");
    }
    array =
        Arrays.copyOf(array, (int) Math.min(MAX_BYTES, Math.max(needed, array.length * 3L / 2)));
  }

  /** Adds bytes for the caller to fill, and returns the index of the first. */
  public int extend(int length) {
    reserve(length);
    size += length;
    return size - length;
  }

  public void add(int value) {
    reserve(1);
    array[size++] = (byte) value;
  }

  public void addInt(int value) {
    int at = extend(Integer.BYTES);
    Swar.setInt(array, at, value);
  }

  public void addLong(long value) {
    addFirstBytes(value, Long.BYTES);
  }

  /** Appends the lowest {@code count} bytes of a word, up to all eight. */
  public void addFirstBytes(long word, int count) {
    reserve(count);
    Swar.setWord(array, size, word);
    size += count;
  }

  /**
   * Returns the array, grown if necessary so that {@code more} bytes fit after index {@code
   * filled}.
   */
  byte[] arrayWithRoom(int filled, int more) {
    if (more > array.length - Swar.SLACK_BYTES - filled) {
      grow((long) filled + more + Swar.SLACK_BYTES);
    }
    return array;
  }

  public void add(byte[] bytes) {
    if (bytes.length == 1) {
      add(bytes[0]);
    } else if (bytes.length > 0) {
      add(bytes, 0, bytes.length);
    }
  }

  public void add(byte[] bytes, int from, int to) {
    int at = size;
    if (to - from <= SHORT_COPY_BYTES && at <= array.length - SHORT_COPY_BYTES - Swar.SLACK_BYTES) {
      copy(bytes, from, array, at, to - from);
      size = at + to - from;
    } else {
      extend(to - from);
      System.arraycopy(bytes, from, array, at, to - from);
    }
  }

  /** Like {@link #add}, but faster when most lengths are between one and two short copies. */
  public void addRow(byte[] bytes, int from, int to) {
    int half = SHORT_COPY_BYTES;
    if (to - from > 2 * half || from > bytes.length - 2 * half) {
      add(bytes, from, to);
      return;
    }
    byte[] into = arrayWithRoom(size, 2 * half);
    copy(bytes, from, into, size, half);
    copy(bytes, from + half, into, size + half, half);
    size += to - from;
  }

  /**
   * Copies bytes, and may overwrite up to {@link #SHORT_COPY_BYTES} of the target. For short values
   * a few whole words are faster than {@code arraycopy}, whose branches mispredict when lengths
   * vary.
   */
  static void copy(byte[] bytes, int from, byte[] into, int at, int length) {
    if (length > SHORT_COPY_BYTES || from > bytes.length - SHORT_COPY_BYTES) {
      System.arraycopy(bytes, from, into, at, length);
      return;
    }
    long first = Swar.word(bytes, from);
    long second = Swar.word(bytes, from + 8);
    Swar.setWord(into, at, first);
    Swar.setWord(into, at + 8, second);
    if (length > 2 * Long.BYTES) {
      long third = Swar.word(bytes, from + 16);
      long fourth = Swar.word(bytes, from + 24);
      Swar.setWord(into, at + 16, third);
      Swar.setWord(into, at + 24, fourth);
    }
  }

  /** Appends a length prefix and then the bytes. */
  public void addWithLength(byte[] bytes, int from, int to) {
    if (to - from <= MAX_SHORT_LENGTH) {
      byte[] into = arrayWithRoom(size, 1 + to - from + SHORT_COPY_BYTES);
      into[size] = (byte) (to - from);
      copy(bytes, from, into, size + 1, to - from);
      size += 1 + to - from;
    } else {
      add(LONG_LENGTH);
      addInt(to - from);
      add(bytes, from, to);
    }
  }

  /** Leaves room for the length of what is added next, until {@link #closeLength}. */
  public int openLength() {
    return extend(1);
  }

  public void closeLength(int at) {
    int length = size - at - 1;
    if (length <= MAX_SHORT_LENGTH) {
      array[at] = (byte) length;
    } else {
      extend(Integer.BYTES);
      System.arraycopy(array, at + 1, array, at + 1 + Integer.BYTES, length);
      array[at] = (byte) LONG_LENGTH;
      Swar.setInt(array, at + 1, length);
    }
  }

  /** Returns where the content begins of the value whose length prefix is at {@code at}. */
  public static int contentStart(byte[] bytes, int at) {
    return bytes[at] == (byte) LONG_LENGTH ? at + 1 + Integer.BYTES : at + 1;
  }

  /** Returns where the content ends of the value whose length prefix is at {@code at}. */
  public static int contentEnd(byte[] bytes, int at) {
    int length = bytes[at] & 0xFF;
    return length == LONG_LENGTH
        ? at + 1 + Integer.BYTES + Swar.getInt(bytes, at + 1)
        : at + 1 + length;
  }

  /** Appends the marker that takes the place of a length prefix when a value is null. */
  public void addNull() {
    add(NULL_MARK);
  }

  public static boolean isNull(byte[] bytes, int at) {
    return bytes[at] == (byte) NULL_MARK;
  }

  /** Skips length-prefixed values, any of which may be null, and returns the index after them. */
  public static int skipNullable(byte[] bytes, int from, int values) {
    int at = from;
    for (int i = 0; i < values; i++) {
      at = isNull(bytes, at) ? at + 1 : contentEnd(bytes, at);
    }
    return at;
  }

  /** Returns the length-prefixed text at {@code at}, or null if the null marker is there. */
  public static @Nullable String nullableText(byte[] bytes, int at) {
    int start = contentStart(bytes, at);
    return isNull(bytes, at)
        ? null
        : new String(bytes, start, contentEnd(bytes, at) - start, UTF_8);
  }
}
