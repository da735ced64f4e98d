package dev.joist.format.delimited.scan;

import dev.joist.kernel.row.Swar;
import java.util.stream.IntStream;

/**
 * A bitmap of the bytes in a buffer at which a scanner must look: delimiters, quotes and line ends,
 * and a few others that cost nothing to include. It is made eight bytes at a time with no branches,
 * so the scanner leaps from stop to stop and does not mispredict once per value.
 */
final class StructuralIndex {
  /** Buffers are indexed in chunks of this size, and must be readable a word beyond the last. */
  static final int CHUNK_BYTES = 64;

  static final int LIST_SLACK = 12;

  /** This swaps the double quote with the space, so that it follows the control characters. */
  private static final long QUOTE_TO_SPACE = Swar.repeat('"' ^ ' ');

  /** Added to seven-bit bytes, this leaves the high bit clear for those up to the space. */
  private static final long ABOVE_SPACE = Swar.repeat(0x7F - ' ');

  private final long delimiters;

  /** A quote that is not the double one, and a delimiter that is not ASCII. Each costs a pass. */
  private final int[] unusualStops;

  private long[] bits = new long[0];

  private boolean[] nonAscii = new boolean[0];
  private boolean anyNonAscii;
  private int chunks;

  StructuralIndex(byte delimiter, int quote) {
    delimiters = Swar.repeat(delimiter < 0 ? '\n' : delimiter);
    unusualStops =
        IntStream.of(quote, delimiter < 0 ? delimiter : '"').filter(stop -> stop != '"').toArray();
  }

  /** Indexes a buffer up to and including the byte at {@code last}. */
  void index(byte[] buffer, int last) {
    chunks = last / CHUNK_BYTES + 1;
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
    for (int stop : unusualStops) {
      for (int at = 0; (at = Swar.indexOf(buffer, at, last, stop)) < last; at++) {
        bits[at >>> 6] |= 1L << at;
      }
    }
  }

  private boolean indexChunk(byte[] buffer, int chunk) {
    long ordinary = 0;
    long seen = 0;
    for (int at = chunk * CHUNK_BYTES; at < (chunk + 1) * CHUNK_BYTES; at += 4 * Long.BYTES) {
      long first = Swar.word(buffer, at);
      long second = Swar.word(buffer, at + Long.BYTES);
      long third = Swar.word(buffer, at + 2 * Long.BYTES);
      long fourth = Swar.word(buffer, at + 3 * Long.BYTES);
      ordinary =
          ordinary >>> 4
              | ordinary(first) >>> 3
              | ordinary(second) >>> 2
              | ordinary(third) >>> 1
              | ordinary(fourth);
      seen |= first | second | third | fourth;
    }
    bits[chunk] = transpose(~ordinary);
    nonAscii[chunk] = (seen & Swar.HIGH_BITS) != 0;
    return nonAscii[chunk];
  }

  /** Returns the high bit of each byte that is no stop. */
  private long ordinary(long word) {
    long low = word & Swar.LOW_BITS;
    return ((((low ^ QUOTE_TO_SPACE) + ABOVE_SPACE) & ((low ^ delimiters) + Swar.LOW_BITS)) | word)
        & Swar.HIGH_BITS;
  }

  /** Swaps the rows and columns of eight by eight bits: bit i of byte j becomes bit j of byte i. */
  private static long transpose(long square) {
    return swap(
        swap(swap(square, 0x00AA00AA00AA00AAL, 7), 0x0000CCCC0000CCCCL, 14), 0xF0F0F0F0L, 28);
  }

  private static long swap(long word, long lower, int distance) {
    long different = (word ^ word >>> distance) & lower;
    return word ^ different ^ different << distance;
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

  /**
   * Lists the index after each stop from one index on, until a place of the list is set. It may
   * overwrite {@link #LIST_SLACK} more. Returns false if the text ends first.
   *
   * @param list has that first index at its start
   */
  boolean listStops(int[] list, int last) {
    int chunk = list[0] >>> 6;
    long rest = bits[chunk] >>> list[0] << list[0];
    int listed = 1;
    while (listed <= last && chunk < chunks) {
      int base = chunk * CHUNK_BYTES + 1;
      int count = Long.bitCount(rest);
      // Places that are set for no stop cost less than a loop whose end is hard to predict.
      rest = listFour(rest, base, list, listed);
      rest = listFour(rest, base, list, listed + 4);
      rest = listFour(rest, base, list, listed + 8);
      if (rest == 0) {
        listed += count;
        rest = bits[++chunk];
      } else {
        listed += LIST_SLACK;
      }
    }
    return listed > last;
  }

  private static long listFour(long stops, int base, int[] list, int at) {
    long second = stops & (stops - 1);
    long third = second & (second - 1);
    long fourth = third & (third - 1);
    list[at] = base + Long.numberOfTrailingZeros(stops);
    list[at + 1] = base + Long.numberOfTrailingZeros(second);
    list[at + 2] = base + Long.numberOfTrailingZeros(third);
    list[at + 3] = base + Long.numberOfTrailingZeros(fourth);
    return fourth & (fourth - 1);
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
