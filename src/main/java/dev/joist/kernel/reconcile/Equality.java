package dev.joist.kernel.reconcile;

import java.io.Serializable;
import java.util.function.Consumer;

/** When two values of a diff's column are the same, as far as their bytes do not tell. */
public interface Equality extends Serializable {
  /** Returns the test of one thread. */
  Test open();

  /**
   * Returns whether equal bytes are the same value. If not, a {@link Test} is asked about them too.
   */
  default boolean trustsBytes() {
    return true;
  }

  /**
   * Compares one pair of values after another. Each is given as the index of its length, or of the
   * mark of a null.
   */
  interface Test {
    boolean isSame(byte[] olds, int oldAt, byte[] news, int newAt);

    /** Hands on each option under which two values that differ would be the same. */
    default void advise(byte[] olds, int oldAt, byte[] news, int newAt, Consumer<String> options) {}
  }
}
