package dev.joist.compute.reduce;

import dev.joist.kernel.join.Reducer;
import dev.joist.kernel.row.Bytes;
import java.io.Closeable;
import java.io.IOException;

/**
 * The part of a {@link TotalsReducer} for one column. Its methods are those of a {@link Reducer}.
 */
interface Accumulator extends Closeable {
  void evaluate(long pairs);

  void add(long pairs, int[] slots, long[] places) throws IOException;

  void writePartial(int slot, Bytes out) throws IOException;

  /** Merges the state at an index, and returns the index after it. */
  int merge(int slot, byte[] bytes, int at, long place) throws IOException;

  /** Adds a slot's value in the bytes of the column's type, or returns false if it is null. */
  boolean finish(int slot, long matches, Bytes out) throws IOException;

  void clear(int slot);

  default long valueBytes() {
    return 0;
  }

  default long listedBytes() {
    return 0;
  }

  @Override
  default void close() throws IOException {}
}
