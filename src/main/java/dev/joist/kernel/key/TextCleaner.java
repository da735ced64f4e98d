package dev.joist.kernel.key;

import dev.joist.job.Normalization;
import dev.joist.kernel.row.Bytes;
import java.util.List;
import java.util.Set;

/** Applies normalizations to any text, just as to a key. For one thread. */
public final class TextCleaner {
  private final KeyPart part;

  public TextCleaner(Set<Normalization> normalize, boolean decimalComma) {
    part =
        new KeyPart(
            normalize,
            new KeyRule.Conventions("", List.of(), null, decimalComma, KeyRule.Suspects.NONE),
            null,
            null,
            null);
  }

  public void clean(byte[] bytes, int from, int to, Bytes out) {
    part.write(bytes, from, to, out);
  }
}
