package dev.joist.kernel.key;

import dev.joist.job.Normalization;
import dev.joist.kernel.row.Bytes;
import java.util.List;
import java.util.Set;

/** Applies normalizations to any text, just as to a key. For one thread. */
public final class TextCleaner {
  private final KeyPart part;

  public TextCleaner(Set<Normalization> normalize, boolean decimalComma) {
    this(
        normalize,
        new KeyRule.Conventions("", List.of(), null, decimalComma, KeyRule.Suspects.NONE));
  }

  /** A cleaner of one input's keys. */
  public TextCleaner(Set<Normalization> normalize, KeyRule.Conventions conventions) {
    part = new KeyPart(normalize, conventions, null, null, null);
  }

  public void clean(byte[] bytes, int from, int to, Bytes out) {
    part.write(bytes, from, to, out);
  }

  /** Cleans a key, and returns false if it is missing, or is one that matches nothing. */
  public boolean cleanKey(byte[] bytes, int from, int to, Bytes out) {
    return part.write(bytes, from, to, out) == 0;
  }
}
