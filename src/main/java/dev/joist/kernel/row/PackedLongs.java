package dev.joist.kernel.row;

/**
 * Numbers that are mostly small, each as a count of bytes and then only those that it needs.
 * Reading takes no branch.
 */
public final class PackedLongs {
  private PackedLongs() {}

  public static void add(long value, Bytes out) {
    // The sign goes into the lowest bit, so that a small negative number is short too.
    long folded = value << 1 ^ value >> 63;
    int count = (Long.SIZE + Byte.SIZE - 1 - Long.numberOfLeadingZeros(folded)) / Byte.SIZE;
    out.add(count);
    out.addFirstBytes(folded, count);
  }

  public static long read(byte[] bytes, int at) {
    long folded = Swar.word(bytes, at + 1) & Swar.firstBytes(bytes[at]);
    return folded >>> 1 ^ -(folded & 1);
  }

  /** Returns the index after the number at an index. */
  public static int end(byte[] bytes, int at) {
    return at + 1 + bytes[at];
  }
}
