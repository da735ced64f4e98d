package dev.joist.kernel.settle;

/** Goes through the sets of some amounts, which are whole numbers of one unit. For one thread. */
final class SubsetSums {
  private final long[] amounts;
  private final int count;
  private final int[] chosen;

  /** Takes a set: the first so many indexes of an array, and its sum. */
  interface SetAction {
    void accept(int[] parts, int size, long sum);
  }

  /** The sets of the first so many amounts, which must be in ascending order. */
  SubsetSums(long[] amounts, int count, int maxParts) {
    this.amounts = amounts;
    this.count = count;
    chosen = new int[maxParts];
  }

  /** Returns how many sets of up to so many parts there are, or at least more than a limit. */
  static long sets(int count, int maxParts, long limit) {
    long all = 0;
    long ofSize = 1;
    for (int size = 1; size <= maxParts && all <= limit; size++) {
      ofSize = ofSize * (count - size + 1) / size;
      all += ofSize;
    }
    return all;
  }

  /** Takes each set of up to so many parts whose sum lies between two bounds, or on one. */
  void forEachBetween(long least, long most, int maxParts, SetAction action) {
    extend(0, 0, 0, least, most, maxParts, action);
  }

  private void extend(
      int size, int from, long sum, long least, long most, int maxParts, SetAction action) {
    for (int next = from; next < count; next++) {
      long more = sum + amounts[next];
      if (more > most && amounts[next] >= 0) {
        return;
      }
      chosen[size] = next;
      if (more >= least && more <= most) {
        action.accept(chosen, size + 1, more);
      }
      if (size + 1 < maxParts) {
        extend(size + 1, next + 1, more, least, most, maxParts, action);
      }
    }
  }
}
