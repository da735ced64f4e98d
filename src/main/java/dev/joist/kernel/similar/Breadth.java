package dev.joist.kernel.similar;

import java.io.Serializable;

/**
 * How widely the search for one row looks. It depends only on the size of the whole right, so every
 * shard is searched alike.
 *
 * @param runLength the characters of the terms under which entries are listed
 * @param listsWords whether they are also listed under their words
 * @param places a row reads no further list once it has read so many
 * @param leastOfRow the part of the weight of those lists that an entry must be on
 * @param leastOfBest the part of the best entry's overlap that another must have
 * @param leastCosine the part of the best candidate's cosine that another must have
 */
record Breadth(
    int runLength,
    boolean listsWords,
    int places,
    float leastOfRow,
    float leastOfBest,
    float leastCosine)
    implements Serializable {
  /** With more right rows, so many share a run of three characters that the index takes four. */
  private static final int SHORT_LIST = 20_000;

  /** A record has far more rare terms than a name, so its partner stands out sooner. */
  static Breadth of(int rightRows, int columns) {
    boolean isName = columns == 1;
    if (rightRows <= SHORT_LIST) {
      return new Breadth(Terms.GRAM, false, 4_000, 0, isName ? 0.1f : 0.2f, isName ? 0.15f : 0.3f);
    }
    int places = (int) Math.max(1_500, 3 * Math.sqrt(rightRows));
    return isName
        ? new Breadth(Terms.GRAM + 1, true, places, 0.12f, 0.25f, 0.3f)
        : new Breadth(Terms.GRAM + 1, false, places / 2, 0.2f, 0.5f, 0.6f);
  }
}
