package dev.joist.kernel.similar;

/** Grades how well two records agree in each column. For one thread. */
final class Levels {
  /** Stands for a column that either record lacks, which is no evidence either way. */
  static final int UNKNOWN = -1;

  /** The likeness at which each level after the lowest begins. */
  private static final double[] STEPS = {0.3, 0.5, 0.7, 0.85};

  /** The lowest level that is at least half alike. */
  static final int HALF_ALIKE = 2;

  /** The lowest level that counts as agreement. */
  static final int ALIKE = 3;

  /** The value is in another column, as when the first name and the surname are swapped. */
  static final int MISPLACED = STEPS.length + 1;

  static final int EQUAL = MISPLACED + 1;
  static final int COUNT = EQUAL + 1;

  private final Distances distances = new Distances();
  private final Terms own;
  private final Terms others;

  Levels(TermCounts counts) {
    own = counts.newTerms();
    others = counts.newTerms();
  }

  int[] of(Values left, Values right) {
    int[] levels = new int[left.columns()];
    for (int column = 0; column < levels.length; column++) {
      levels[column] = of(left.column(column), right, column);
    }
    return levels;
  }

  private int of(Text value, Values right, int column) {
    Text other = right.column(column);
    if (value.isEmpty() || other.isEmpty()) {
      return UNKNOWN;
    }
    if (value.isEqual(other)) {
      return EQUAL;
    }
    double likeness = Math.max(distances.likeness(value, other), cosine(value, other));
    int level = 0;
    while (level < STEPS.length && likeness >= STEPS[level]) {
      level++;
    }
    for (int elsewhere = 0;
        elsewhere < right.columns() && level < STEPS.length && value.length() > 2;
        elsewhere++) {
      if (value.isEqual(right.column(elsewhere))) {
        return MISPLACED;
      }
    }
    return level;
  }

  /** Returns whether two values of this level are different things, and no slip of the hand. */
  boolean disagree(Values left, Values right, int column, int level) {
    if (level >= ALIKE) {
      return false;
    }
    Text one = left.column(column);
    Text other = right.column(column);
    boolean isOneSlip =
        Math.min(one.length(), other.length()) > 2
            && (1 - distances.likeness(one, other)) * Math.max(one.length(), other.length()) < 1.5;

    for (int elsewhere = 0; elsewhere < right.columns(); elsewhere++) {
      if (elsewhere != column
          && !right.column(elsewhere).isEmpty()
          && distances.likeness(one, right.column(elsewhere)) >= STEPS[ALIKE - 1]) {
        return false;
      }
    }
    return !isOneSlip;
  }

  /** Unlike edits, it overlooks the order of words. So single words need none. */
  private double cosine(Text one, Text other) {
    if (one.words() == 1 && other.words() == 1) {
      return 0;
    }
    own.ofGrams(one);
    others.ofGrams(other);
    int shared = 0;
    for (int place = 0; place < others.size(); place++) {
      shared += own.find(others.get(place)) < 0 ? 0 : 1;
    }
    return shared / Math.sqrt((double) own.size() * others.size());
  }
}
