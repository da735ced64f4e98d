package dev.joist.pipeline.task;

import java.io.Serializable;
import java.util.Set;
import java.util.TreeSet;

/** What tasks found wrong with the plan itself. If there is anything, the driver runs another. */
public final class Replan implements Serializable {
  private final TreeSet<Integer> oversizedTables = new TreeSet<>();
  private boolean wrongGuess;
  private boolean spoiledFingerprints;

  public boolean isNeeded() {
    return wrongGuess || spoiledFingerprints || !oversizedTables.isEmpty();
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

  /**
   * Returns whether a diff passed over a row as equal that it must see, as when its key then
   * repeated.
   */
  public boolean hasSpoiledFingerprints() {
    return spoiledFingerprints;
  }

  public void addSpoiledFingerprints() {
    spoiledFingerprints = true;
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
    spoiledFingerprints |= other.spoiledFingerprints;
  }
}
