package dev.joist.kernel.sample;

import dev.joist.job.Normalization;
import dev.joist.kernel.key.TextCleaner;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Swar;
import java.util.Set;

/**
 * Hashes a value so that spellings of one key mostly agree: it ignores case, accents, all but
 * letters and digits, and zeros that do not change a number. So one hash stands for every way of
 * cleaning. For one thread.
 */
public final class LooseHash {
  private final TextCleaner toPlain =
      new TextCleaner(
          Set.of(
              Normalization.INVISIBLE,
              Normalization.ACCENTS,
              Normalization.PUNCTUATION,
              Normalization.CASE),
          false);
  private final Bytes plain = new Bytes();

  /** Returns a hash that is not negative. */
  public long of(byte[] bytes, int from, int to) {
    for (int at = from; at < to; at++) {
      if (bytes[at] < 0) {
        plain.clear();
        toPlain.clean(bytes, from, to, plain);
        return ofPlain(plain.array(), 0, plain.size());
      }
    }
    return ofPlain(bytes, from, to);
  }

  private static long ofPlain(byte[] bytes, int from, int to) {
    long hash = 0;
    long beforeZeros = 0;
    boolean hasPoint = false;
    for (int at = from; at < to; at++) {
      int unit = bytes[at];
      if (unit < 0 || (unit >= '0' && unit <= '9') || (char) ((unit | ' ') - 'a') < 26) {
        // A leading zero leaves the hash at 0.
        hash = (hash + ((unit | ' ') - '0')) * 0x9E3779B97F4A7C15L;
        beforeZeros = hasPoint && unit == '0' ? beforeZeros : hash;
      }
      hasPoint |= unit == '.';
    }
    return Swar.mix(Swar.mix(beforeZeros + 1)) >>> 1;
  }
}
