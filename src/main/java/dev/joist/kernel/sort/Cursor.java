package dev.joist.kernel.sort;

import dev.joist.kernel.row.Bytes;

/** A cursor over the encoded entries of sorted runs. It also defines how entries compare. */
public interface Cursor<C> {
  /** Moves to the entry at an index, and returns the index of the next. */
  int read(byte[] bytes, int at);

  void write(Bytes out);

  /** Compares its entry with another cursor's, in the order of a run. */
  int compareEntries(C other);
}
