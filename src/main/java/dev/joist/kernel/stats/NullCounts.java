package dev.joist.kernel.stats;

import dev.joist.words.Phrases;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;

/**
 * Counts the rows in which computed columns are null. A null spreads through an expression, which
 * is easy to overlook.
 */
public final class NullCounts implements Serializable {
  private static final long serialVersionUID = 1;

  private final TreeMap<String, Long> rows = new TreeMap<>();

  public void count(String column, long more) {
    if (more > 0) {
      rows.merge(column, more, Long::sum);
    }
  }

  public void add(NullCounts other) {
    other.rows.forEach(this::count);
  }

  /** Returns a sentence for each column that has any. */
  public List<String> describe() {
    List<String> sentences = new ArrayList<>();
    rows.forEach(
        (column, count) ->
            sentences.add(
                "the computed column "
                    + Phrases.quoted(column)
                    + " is null in "
                    + Phrases.count(count, "row")
                    + "."));
    return sentences;
  }
}
