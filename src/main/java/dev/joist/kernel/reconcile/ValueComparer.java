package dev.joist.kernel.reconcile;

import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Swar;
import dev.joist.kernel.stats.DiffStats;
import org.jspecify.annotations.Nullable;

/** Finds the values in which the two rows of a diff's pair differ. For one thread. */
final class ValueComparer {
  private final DiffRule rule;
  private final DiffStats stats;
  private final int[] changed;
  private final boolean[] trustsBytes;

  /** Each is made when its column first differs, since most of a wide table's never do. */
  private final Equality.@Nullable Test[] tests;

  ValueComparer(DiffRule rule, DiffStats stats) {
    this.rule = rule;
    this.stats = stats;
    changed = new int[rule.columns().size()];
    tests = new Equality.Test[changed.length];
    trustsBytes = new boolean[changed.length];
    for (int column = 0; column < changed.length; column++) {
      trustsBytes[column] = rule.columns().get(column).equality().trustsBytes();
    }
  }

  /** Returns how many differ. Their columns are then the first of {@link #changed}. */
  int compare(RowValues before, RowValues after) {
    byte[] olds = before.bytes();
    byte[] news = after.bytes();
    int oldAt = before.compared();
    int newAt = after.compared();
    int count = 0;
    for (int column = 0; column < changed.length; column++) {
      int oldEnd = Bytes.skipNullable(olds, oldAt, 1);
      int newEnd = Bytes.skipNullable(news, newAt, 1);
      boolean bothEmpty =
          oldEnd - oldAt == 1 && newEnd - newAt == 1 && rule.columns().get(column).nullIsEmpty();
      boolean sameBytes =
          oldEnd - oldAt == newEnd - newAt && Swar.equal(olds, oldAt, news, newAt, oldEnd - oldAt);
      if (!bothEmpty
          && !(sameBytes && (trustsBytes[column] || oldEnd - oldAt == 1))
          && differs(column, olds, oldAt, news, newAt)) {
        changed[count++] = column;
      }
      oldAt = oldEnd;
      newAt = newEnd;
    }
    return count;
  }

  int[] changed() {
    return changed;
  }

  private boolean differs(int column, byte[] olds, int oldAt, byte[] news, int newAt) {
    Equality.Test test = tests[column];
    if (test == null) {
      test = rule.columns().get(column).equality().open();
      tests[column] = test;
    }
    if (test.isSame(olds, oldAt, news, newAt)) {
      return false;
    }
    test.advise(olds, oldAt, news, newAt, option -> stats.countAdvice(column, option));
    return true;
  }
}
