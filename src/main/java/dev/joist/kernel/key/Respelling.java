package dev.joist.kernel.key;

import dev.joist.kernel.row.Bytes;
import java.io.Serializable;

/** Reads a key's text as a value of the other side's type, and spells it as that side does. */
public interface Respelling extends Serializable {
  /** Returns what respells the values of one input, for one thread. */
  Speller open(KeyRule.Conventions conventions);

  /** Respells one value after another. */
  interface Speller {
    /**
     * Adds a value's usual spelling. Returns false, having added nothing, if it is no such value.
     */
    boolean respell(byte[] bytes, int from, int to, Bytes out);
  }
}
