package dev.joist.kernel.reconcile;

import java.io.Serializable;
import java.util.function.Consumer;

/** When two values of a diff's column are the same although their bytes differ. */
public interface Equality extends Serializable {
  /** Returns the test of one thread. */
  Test open();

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
