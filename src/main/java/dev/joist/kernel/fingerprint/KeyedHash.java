package dev.joist.kernel.fingerprint;

import dev.joist.kernel.row.Span;
import dev.joist.kernel.row.Swar;
import java.io.Serializable;
import java.util.SplittableRandom;

/**
 * A hash of 64 bits whose secrets are drawn for each run, so that no pair of rows always collides.
 */
record KeyedHash(long forWords, long forLengths, long first) implements Serializable {
  private static final int STEP_BYTES = 2 * Long.BYTES;

  static KeyedHash draw() {
    SplittableRandom random = new SplittableRandom();
    return new KeyedHash(random.nextLong(), random.nextLong() | 1, random.nextLong());
  }

  /** Returns a state with a mark added, which tells a null from an empty value, say. */
  long addMark(long state, long mark) {
    return state + mark * forLengths;
  }

  /** Returns a state with the bytes of a {@link Span} added. */
  long add(long state, byte[] bytes, long span) {
    int at = Span.start(span);
    int rest = Span.length(span);
    long hash = addMark(state, rest);
    for (; rest > STEP_BYTES; rest -= STEP_BYTES, at += STEP_BYTES) {
      hash = step(hash, Swar.word(bytes, at), Swar.word(bytes, at + Long.BYTES));
    }
    int head = Math.min(rest, Long.BYTES);
    return step(
        hash,
        Swar.word(bytes, at) & Swar.firstBytes(head),
        Swar.word(bytes, at + head) & Swar.firstBytes(rest - head));
  }

  /** Does what {@link #add} does, for at most eight bytes. */
  long addShort(long state, byte[] bytes, long span) {
    return step(
        addMark(state, Span.length(span)),
        Swar.word(bytes, Span.start(span)) & Swar.firstBytes(Span.length(span)),
        0);
  }

  /** Returns the state with which the values of one column begin. */
  long first(int column) {
    return step(first, column, 0);
  }

  private long step(long state, long one, long other) {
    long a = one ^ forWords;
    long b = other ^ state;
    return Math.multiplyHigh(a, b) ^ (a * b);
  }
}
