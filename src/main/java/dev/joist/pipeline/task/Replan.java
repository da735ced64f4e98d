package dev.joist.pipeline.task;

import java.io.Serializable;
import java.util.Set;
import java.util.TreeSet;

/** What tasks found wrong with the plan itself. If there is anything, the driver runs another. */
public final class Replan implements Serializable {
  private final TreeSet<Integer> oversizedTables = new TreeSet<>();
  private boolean wrongGuess;
  private boolean repeatedKey;

  public boolean isNeeded() {
    return wrongGuess || repeatedKey || !oversizedTables.isEmpty();
  }

  /**
   * Returns whether a split guessed its first record wrongly. If so, no count or fault can be
   * trusted.
   */
  public boolean hasWrongGuess() {
    return wrongGuess;
  }

  public void addWrongGuess() {
    wrongGuess = true;
  }

  /** Returns whether a diff met a key again after it had passed over one of its rows as equal. */
  public boolean hasRepeatedKey() {
    return repeatedKey;
  }

  public void addRepeatedKey() {
    repeatedKey = true;
  }

  /** Returns the joins that did nothing, since their broadcast side did not fit in memory. */
  public Set<Integer> oversizedTables() {
    return Set.copyOf(oversizedTables);
  }

  public void addOversizedTable(int join) {
    oversizedTables.add(join);
  }

  void add(Replan other) {
    oversizedTables.addAll(other.oversizedTables);
    wrongGuess |= other.wrongGuess;
    repeatedKey |= other.repeatedKey;
  }
}
