package dev.joist.format.delimited.scan;

import dev.joist.kernel.row.Swar;

/**
 * A bitmap of the bytes in a buffer at which a scanner must look: delimiters, quotes and line ends,
 * and a few others that cost nothing to include. It is made eight bytes at a time with no branches,
 * so the scanner leaps from stop to stop and does not mispredict once per value.
 */
final class StructuralIndex {
  /** Buffers are indexed in chunks of this size, and must be readable to the end of the last. */
  static final int CHUNK_BYTES = 64;

  /** Added to seven-bit bytes, this leaves the high bit clear for tab, LF, CR and the like. */
  private static final long ABOVE_CR = Swar.repeat(0x7F - '\r');

  /** Multiplying by this gathers the high bit of each byte into the top byte. */
  private static final long GATHER = 0x0002040810204081L;

  private final long delimiters;
  private final long quotes;
  private final long nonAsciiIgnored;
  private long[] bits = new long[0];
  private boolean[] nonAscii = new boolean[0];
  private boolean anyNonAscii;

  StructuralIndex(byte delimiter, int quote) {
    delimiters = Swar.repeat(delimiter & 0x7F);
    quotes = Swar.repeat(quote & 0x7F);
    nonAsciiIgnored = delimiter < 0 ? 0 : -1;
  }

  /** Indexes a buffer up to and including the byte at {@code last}. */
  void index(byte[] buffer, int last) {
    int chunks = last / CHUNK_BYTES + 1;
    // A window may begin just past the last byte, and reaches into the chunk after that.
    if (bits.length < chunks + 2) {
      bits = new long[buffer.length / CHUNK_BYTES + 2];
      nonAscii = new boolean[bits.length];
    }
    boolean any = false;
    for (int chunk = 0; chunk < chunks; chunk++) {
      any |= indexChunk(buffer, chunk);
    }
    anyNonAscii = any;
  }

  private boolean indexChunk(byte[] buffer, int chunk) {
    long found = 0;
    long seen = 0;
    for (int at = 0; at < CHUNK_BYTES; at += Long.BYTES) {
      long word = Swar.word(buffer, chunk * CHUNK_BYTES + at);
      long low = word & Swar.LOW_BITS;
      long ordinary =
          (low + ABOVE_CR)
              & ((low ^ delimiters) + Swar.LOW_BITS)
              & ((low ^ quotes) + Swar.LOW_BITS);
      found |= ((~(ordinary | (word & nonAsciiIgnored)) & Swar.HIGH_BITS) * GATHER) >>> 56 << at;
      seen |= word;
    }
    bits[chunk] = found;
    nonAscii[chunk] = (seen & Swar.HIGH_BITS) != 0;
    return nonAscii[chunk];
  }

  /** Returns the first stop at or after an index. The caller must ensure that there is one. */
  int next(int from) {
    int chunk = from >>> 6;
    long rest = bits[chunk] >>> from;
    if (rest != 0) {
      return from + Long.numberOfTrailingZeros(rest);
    }
    do {
      rest = bits[++chunk];
    } while (rest == 0);
    return chunk * CHUNK_BYTES + Long.numberOfTrailingZeros(rest);
  }

  /** Returns a bit for each of the 64 bytes from an index on, which is set for a stop. */
  long window(int from) {
    return bits[from >>> 6] >>> from | bits[(from >>> 6) + 1] << 1 << ~from;
  }

  /** A bit for each stop from an index to the end of its chunk, the lowest for that index. */
  long ahead(int from) {
    return bits[from >>> 6] >>> from;
  }

  /** False if these bytes are surely all ASCII. */
  boolean mayHoldNonAscii(int from, int to) {
    if (anyNonAscii) {
      for (int chunk = from >>> 6; chunk <= to >>> 6; chunk++) {
        if (nonAscii[chunk]) {
          return true;
        }
      }
    }
    return false;
  }
}
