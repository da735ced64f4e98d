package dev.joist.kernel.similar;

/**
 * Distances between runs of characters. They handle 64 characters at once, as the bits of a word,
 * and allocate nothing: a search takes about a hundred for each row. For one thread.
 */
final class Distances {
  static final int MAX_CHARS = Long.SIZE;

  /** For each character, the places where the first run has it. */
  private final long[] places = new long[Character.MAX_VALUE + 1];

  private void mark(char[] chars, int from, int to) {
    for (int at = from; at < to; at++) {
      places[chars[at]] |= 1L << (at - from);
    }
  }

  private void unmark(char[] chars, int from, int to) {
    for (int at = from; at < to; at++) {
      places[chars[at]] = 0;
    }
  }

  /**
   * Returns the length of the longest common subsequence, by the method of Allison and Dix. The
   * first run has at most {@link #MAX_CHARS}.
   */
  int common(char[] one, int from, int to, char[] other, int otherFrom, int otherTo) {
    mark(one, from, to);
    long unused = -1;
    for (int at = otherFrom; at < otherTo; at++) {
      long matches = unused & places[other[at]];
      unused = (unused + matches) | (unused - matches);
    }
    unmark(one, from, to);
    return Long.bitCount(~unused);
  }

  /**
   * Returns the fewest insertions, deletions, substitutions and swaps of neighbours that make one
   * run the other, by Hyyrö's method. The first run has from one to {@link #MAX_CHARS}.
   */
  int edits(char[] one, int from, int to, char[] other, int otherFrom, int otherTo) {
    mark(one, from, to);
    int last = to - from - 1;
    int edits = to - from;
    long rises = -1;
    long falls = 0;
    long stays = 0;
    long earlier = 0;
    for (int at = otherFrom; at < otherTo; at++) {
      long matches = places[other[at]];
      long swaps = ((~stays & matches) << 1) & earlier;
      stays = (((matches & rises) + rises) ^ rises) | matches | falls | swaps;
      long risesAcross = falls | ~(stays | rises);
      long fallsAcross = stays & rises;
      edits += (int) (((risesAcross >>> last) & 1) - ((fallsAcross >>> last) & 1));
      risesAcross = (risesAcross << 1) | 1;
      rises = (fallsAcross << 1) | ~(stays | risesAcross);
      falls = risesAcross & stays;
      earlier = matches;
    }
    unmark(one, from, to);
    return edits;
  }

  /**
   * Returns the share of the longer text that needs no edit. A long text counts by its beginning.
   */
  double likeness(Text one, Text other) {
    int length = Math.min(one.length(), MAX_CHARS);
    int otherLength = Math.min(other.length(), MAX_CHARS);
    int edits = edits(one.chars(), 1, 1 + length, other.chars(), 1, 1 + otherLength);
    int shorter = Math.min(one.length(), other.length());
    int longer = Math.max(one.length(), other.length());
    return Math.min(1 - (double) edits / Math.max(length, otherLength), (double) shorter / longer);
  }
}
