package dev.joist.format.parquet.read;

import java.io.IOException;
import java.util.Arrays;

/** Decodes levels, or the numbers of a dictionary's values. */
interface IntDecoder {
  /** The levels of a column that stores none. */
  IntDecoder ZEROS =
      new IntDecoder() {
        @Override
        public void read(int[] into, int count) {
          Arrays.fill(into, 0, count, 0);
        }

        @Override
        public boolean skipIfAll(int value, int count) {
          return value == 0;
        }
      };

  void read(int[] into, int count) throws IOException;

  /**
   * Skips {@code count} numbers and returns true if it can tell without decoding them that they all
   * equal {@code value}.
   */
  default boolean skipIfAll(int value, int count) {
    return false;
  }
}
