package dev.joist.kernel.filter;

import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.Swar;

/**
 * A Bloom filter of key hashes. It has no false negatives, and about one false positive in a
 * hundred. All the bits of a key lie in one word, so a lookup is one load.
 */
public final class BloomFilter {
  private static final int BITS_PER_KEY = 12;

  /** With fewer, it would admit over a tenth of the other keys. */
  private static final int MIN_BITS_PER_KEY = 5;

  private final byte[] words;

  /** Wraps the {@link #bytes} of a filter without copying them. */
  public BloomFilter(byte[] bytes) {
    words = bytes;
  }

  /** Returns whether a filter of so many keys is of use in this much memory. */
  public static boolean fits(long keys, long maxBytes) {
    return keys * MIN_BITS_PER_KEY <= maxBytes * Byte.SIZE;
  }

  /** Returns an empty filter. */
  public static BloomFilter forKeys(long keys, long maxBytes) {
    long wordCount = Math.min(keys * BITS_PER_KEY / Long.SIZE, maxBytes / Long.BYTES) + 1;
    return new BloomFilter(new byte[Math.toIntExact(wordCount * Long.BYTES)]);
  }

  public byte[] bytes() {
    return words;
  }

  private int offset(long hash) {
    return Long.BYTES * Swar.spread((int) (hash >>> Integer.SIZE), words.length / Long.BYTES);
  }

  private static long bits(long hash) {
    return 1L << hash | 1L << (hash >>> 6) | 1L << (hash >>> 12) | 1L << (hash >>> 18);
  }

  /** Writes the hashes of a batch's keys end to end. */
  public static void appendHashes(RowBatch rows, Bytes out) {
    int at = out.extend(Long.BYTES * rows.count());
    for (int row = 0; row < rows.count(); row++) {
      Swar.setWord(out.array(), at + Long.BYTES * row, rows.hash(row));
    }
  }

  /** Adds hashes that lie end to end. */
  public void addAll(Bytes hashes) {
    byte[] bytes = hashes.array();
    for (int at = 0; at < hashes.size(); at += Long.BYTES) {
      long hash = Swar.word(bytes, at);
      int offset = offset(hash);
      Swar.setWord(words, offset, Swar.word(words, offset) | bits(hash));
    }
  }

  /** Adds the keys of another filter of the same size. */
  public void add(BloomFilter other) {
    for (int at = 0; at < words.length; at += Long.BYTES) {
      Swar.setWord(words, at, Swar.word(words, at) | Swar.word(other.words, at));
    }
  }

  /** Returns the rows whose keys may be in the set. */
  long admitted(RowBatch rows) {
    long admitted = 0;
    for (int row = 0; row < rows.count(); row++) {
      long lacking = bits(rows.hash(row)) & ~Swar.word(words, offset(rows.hash(row)));
      admitted |= (~(lacking | -lacking) >>> 63) << row;
    }
    return admitted;
  }
}
