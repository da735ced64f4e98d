package dev.joist.kernel.row;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** The values of one row, as bounds in a shared array. One instance serves row after row. */
public final class Fields {
  /** The origin of a null value, including those of the absent side in an outer join. */
  public static final int NULL = -1;

  private byte[] bytes = new byte[Swar.SLACK_BYTES];
  private int[] starts = new int[16];
  private int[] ends = new int[16];
  private int[] origins = new int[16];
  private boolean[] bare = new boolean[16];
  private int count;

  /** Begins a row in an array that has the slack that {@link Swar} needs. */
  public void reset(byte[] array) {
    // Skip a needless store: writing a reference dirties the garbage collector's card table, which
    // threads contend for.
    if (bytes != array) {
      bytes = array;
    }
    count = 0;
  }

  /**
   * Adds a value.
   *
   * @param origin the number of the input that it was read from, or {@link #NULL}
   * @param isBare whether it is known to hold no delimiter, double quote or line break
   */
  public void add(int start, int end, int origin, boolean isBare) {
    if (count == starts.length) {
      grow();
    }
    starts[count] = start;
    ends[count] = end;
    origins[count] = origin;
    bare[count++] = isBare;
  }

  /**
   * Sets the value of one column. The arrays grow as needed, and columns that were never set are
   * undefined.
   */
  public void set(int column, int start, int end, int origin) {
    while (column >= starts.length) {
      grow();
    }
    starts[column] = start;
    ends[column] = end;
    origins[column] = origin;
    bare[column] = false;
  }

  private void grow() {
    int length = 2 * starts.length;
    starts = Arrays.copyOf(starts, length);
    ends = Arrays.copyOf(ends, length);
    origins = Arrays.copyOf(origins, length);
    bare = Arrays.copyOf(bare, length);
  }

  public byte[] bytes() {
    return bytes;
  }

  public int count() {
    return count;
  }

  public int start(int column) {
    return starts[column];
  }

  public int end(int column) {
    return ends[column];
  }

  public int origin(int column) {
    return origins[column];
  }

  public boolean isBare(int column) {
    return bare[column];
  }

  public boolean isEmpty(int column) {
    return starts[column] == ends[column];
  }

  public String text(int column) {
    return new String(bytes, starts[column], ends[column] - starts[column], UTF_8);
  }
}
