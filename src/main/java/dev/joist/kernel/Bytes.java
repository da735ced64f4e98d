package dev.joist.kernel;

import java.io.IOException;
import java.util.Arrays;

/** A growing buffer of bytes, which always has the slack that {@link Words} needs. */
public final class Bytes {
  /** A length below this takes one byte. Any other is this byte and then four more. */
  static final int LONG_LENGTH = 0xFF;

  private static final int LARGEST = Integer.MAX_VALUE - 64;

  private static final int SHORT_COPY = 4 * Long.BYTES;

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
    array = new byte[capacity + Words.SLACK];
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

  public void truncate(int newSize) {
    size = newSize;
  }

  public byte[] toArray() {
    return Arrays.copyOf(array, size);
  }

  /** Makes room for this many more bytes. */
  public void reserve(long more) {
    if (more > array.length - Words.SLACK - size) {
      grow(size + more + Words.SLACK);
    }
  }

  private void grow(long needed) {
    if (needed > LARGEST) {
      throw new OutOfMemoryError("A buffer cannot hold " + needed + " bytes");
    }
    array = Arrays.copyOf(array, (int) Math.min(LARGEST, Math.max(needed, array.length * 3L / 2)));
  }

  /** Adds bytes for the caller to fill, and gives the index of the first. */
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
    Words.setInt(array, at, value);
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
    byte[] into = array;
    if (to - from <= SHORT_COPY
        && from <= bytes.length - SHORT_COPY
        && at <= into.length - SHORT_COPY - Words.SLACK) {
      // Copying too much is quicker than arraycopy, which mispredicts when lengths vary.
      long first = Words.word(bytes, from);
      long second = Words.word(bytes, from + 8);
      long third = Words.word(bytes, from + 16);
      long fourth = Words.word(bytes, from + 24);
      Words.setWord(into, at, first);
      Words.setWord(into, at + 8, second);
      Words.setWord(into, at + 16, third);
      Words.setWord(into, at + 24, fourth);
      size = at + to - from;
    } else {
      extend(to - from);
      System.arraycopy(bytes, from, array, at, to - from);
    }
  }

  /** Leaves room for the length of what is added next, until {@link #closeLength}. */
  int openLength() {
    return extend(1);
  }

  void closeLength(int at) {
    int length = size - at - 1;
    if (length < LONG_LENGTH) {
      array[at] = (byte) length;
    } else {
      extend(Integer.BYTES);
      System.arraycopy(array, at + 1, array, at + 1 + Integer.BYTES, length);
      array[at] = (byte) LONG_LENGTH;
      Words.setInt(array, at + 1, length);
    }
  }

  /** Where the bytes begin whose length stands at this index. */
  static int contentStart(byte[] bytes, int at) {
    return bytes[at] == (byte) LONG_LENGTH ? at + 1 + Integer.BYTES : at + 1;
  }

  /** Where the bytes end whose length stands at this index. */
  static int contentEnd(byte[] bytes, int at) {
    int length = bytes[at] & 0xFF;
    return length == LONG_LENGTH
        ? at + 1 + Integer.BYTES + Words.getInt(bytes, at + 1)
        : at + 1 + length;
  }
}
