package dev.joist.kernel.similar;

import java.io.Serializable;

/**
 * How widely the search for one row looks. It depends only on the size of the whole right, so every
 * shard is searched alike.
 *
 * @param runLength the characters of the runs under which entries are listed
 * @param oneRunIn of so many runs, a power of two, one is a term. Its hash decides which.
 * @param listsUnits whether a name is also listed under its words, and a record under its values
 * @param places a row reads no further list once it has read so many
 * @param lists nor once it has read so many lists that are not empty
 * @param leastOfRow the part of the weight of those lists that an entry must be on
 * @param leastOfBest the part of the best entry's overlap that another must have
 * @param shortlisted the most entries whose cosine is taken
 * @param leastCosine the part of the best candidate's cosine that another must have
 * @param candidates the most that are compared in full
 */
record Breadth(
    int runLength,
    int oneRunIn,
    boolean listsUnits,
    int places,
    int lists,
    float leastOfRow,
    float leastOfBest,
    int shortlisted,
    float leastCosine,
    int candidates)
    implements Serializable {
  /** With more right rows, so many share a run of three characters that the index takes four. */
  private static final int SHORT_LIST = 20_000;

  /** A record of so many columns has far more rare terms than a name, so its partner stands out. */
  private static final int MANY_COLUMNS = 4;

  private static final int ALL = Integer.MAX_VALUE;

  /**
   * Returns the longest list that is read. A longer one tells no entries apart, and reading it for
   * every row would take quadratic time.
   */
  int longestList() {
    return Math.max(SHORT_LIST, 4 * places);
  }

  static Breadth of(int rightRows, int columns) {
    if (rightRows <= SHORT_LIST) {
      return columns == 1
          ? new Breadth(Terms.GRAM, 1, false, 4_000, ALL, 0, 0.1f, 24, 0.15f, 10)
          : new Breadth(Terms.GRAM, 1, false, 4_000, ALL, 0, 0.2f, 24, 0.3f, 10);
    }
    int places = (int) Math.max(1_500, 3 * Math.sqrt(rightRows));
    return columns < MANY_COLUMNS
        ? new Breadth(Terms.GRAM + 1, 1, true, places, ALL, 0.12f, 0.25f, 24, 0.3f, 10)
        : new Breadth(Terms.GRAM + 1, 2, true, places, 8, 0.2f, 0.5f, 8, 0.6f, 4);
  }
}
