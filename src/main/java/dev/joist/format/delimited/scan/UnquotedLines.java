package dev.joist.format.delimited.scan;

import java.util.Arrays;

/**
 * Finds a whole batch of lines at once, if none has a quote and all have the right number of
 * delimiters. It lists the stops with no regard to lines, and then checks their bytes, so that no
 * step waits for the line before.
 */
final class UnquotedLines {
  /** Among longer values, most of the listing would be in vain. */
  private static final int MAX_BYTES_PER_VALUE = 16;

  private static final int LONGEST_PAUSE = 256;

  private final StructuralIndex index;
  private final int delimiter;
  private final int width;
  private final int lines;

  /** The byte of each stop of a batch. */
  private byte[] expected = new byte[0];

  private int stride;

  /** After a batch that does not suit, ever more are let pass untried. */
  private int pause;

  private int untried;

  UnquotedLines(StructuralIndex index, int delimiter, int width, int lines) {
    this.index = index;
    this.delimiter = delimiter;
    this.width = width;
    this.lines = lines;
  }

  /**
   * Returns whether it found the lines that begin at one index and end by another.
   *
   * @param starts gets where each of their columns begins, and then the index after the last line
   */
  boolean find(byte[] bytes, int from, int to, int[] starts) {
    starts[0] = from;
    if (untried > 0) {
      untried--;
      return false;
    }
    if (!index.listStops(starts, width) || starts[width] > to) {
      return false;
    }
    expect(bytes[starts[width] - 1] == '\r');
    int last = expected.length;
    if (!index.listStops(starts, last) || starts[last] > to) {
      return false;
    }
    boolean found = areExpected(bytes, starts) && (stride == width || haveWholeLineEnds(starts));
    pause =
        found && starts[last] - from <= MAX_BYTES_PER_VALUE * last
            ? 0
            : Math.min(2 * pause + 1, LONGEST_PAUSE);
    untried = pause;
    return found;
  }

  /** Returns how far apart the lines are among the starts. A carriage return takes a place. */
  int stride() {
    return stride;
  }

  private void expect(boolean carriageReturns) {
    if (stride != (carriageReturns ? width + 1 : width)) {
      stride = carriageReturns ? width + 1 : width;
      expected = new byte[lines * stride];
      Arrays.fill(expected, (byte) delimiter);
      for (int first = 0; first < expected.length; first += stride) {
        expected[first + width - 1] = '\r';
        expected[first + stride - 1] = '\n';
      }
    }
  }

  private boolean areExpected(byte[] bytes, int[] starts) {
    byte[] stops = expected;
    int differences = 0;
    for (int stop = 0; stop < stops.length; stop++) {
      differences |= bytes[starts[stop + 1] - 1] ^ stops[stop];
    }
    return differences == 0;
  }

  /** Returns false if anything stands between a carriage return and its line feed. */
  private boolean haveWholeLineEnds(int[] starts) {
    int between = 0;
    for (int next = stride; next <= expected.length; next += stride) {
      between |= starts[next] - starts[next - 1] - 1;
    }
    return between == 0;
  }
}
