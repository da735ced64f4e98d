package dev.joist.kernel;

import java.util.Arrays;

/** The next few packed rows, read and hashed together so that their cache misses can overlap. */
final class Lookahead {
  static final int MOST = 64;

  private final Row[] rows = new Row[MOST];
  private final long[] hashes = new long[MOST];
  private int count;

  Lookahead(int cells) {
    Arrays.setAll(rows, i -> new Row(cells));
  }

  /** Moves to the rows at an index, and gives the index of those that follow. */
  int read(Bytes packed, int from) {
    byte[] bytes = packed.array();
    int at = from;
    int read = 0;
    for (; read < MOST && at < packed.size(); read++) {
      at = rows[read].read(bytes, at);
      hashes[read] = rows[read].hash();
    }
    count = read;
    return at;
  }

  int count() {
    return count;
  }

  Row row(int index) {
    return rows[index];
  }

  long hash(int index) {
    return hashes[index];
  }
}
