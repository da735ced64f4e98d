package dev.joist.kernel.link;

import dev.joist.job.Normalization;
import dev.joist.job.Side;
import dev.joist.kernel.sample.HashNumbers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;

/**
 * What a left column and a right column have in common.
 *
 * @param shared how many different values were seen in both
 * @param ofLeft the share of the left's rows with a value whose value the right has
 * @param ofRight likewise
 */
record Overlap(LinkColumn left, LinkColumn right, int shared, double ofLeft, double ofRight) {

  /**
   * Returns the overlaps by {@link LooseHash}, in one pass over each column's values. A pair that
   * shares nothing costs nothing.
   */
  static List<Overlap> ofAll(LinkSide left, LinkSide right) {
    LooseIndex lefts = new LooseIndex(left);
    LooseIndex rights = new LooseIndex(right);
    int[][] sharedWithRight = new int[left.columns().size()][right.columns().size()];
    int[][] sharedWithLeft = new int[right.columns().size()][left.columns().size()];
    double[][] ofLefts = rights.coverage(left, sharedWithRight);
    double[][] ofRights = lefts.coverage(right, sharedWithLeft);
    List<Overlap> overlaps = new ArrayList<>();
    for (int one = 0; one < ofLefts.length; one++) {
      for (int other = 0; other < ofRights.length; other++) {
        int shared = Math.max(sharedWithRight[one][other], sharedWithLeft[other][one]);
        if (shared > 0) {
          overlaps.add(
              new Overlap(
                  left.columns().get(one),
                  right.columns().get(other),
                  shared,
                  ofLefts[one][other],
                  ofRights[other][one]));
        }
      }
    }
    return overlaps;
  }

  /** Returns the same pair's overlap as a join with these normalizations would find it. */
  Overlap under(Set<Normalization> normalize) {
    long[] lefts = left.keys(left.values, normalize);
    long[] rights = right.keys(right.values, normalize);
    BitSet leftsFound = found(left, lefts, right, rights, normalize);
    BitSet rightsFound = found(right, rights, left, lefts, normalize);
    return new Overlap(
        left,
        right,
        Math.max(leftsFound.cardinality(), rightsFound.cardinality()),
        coverage(left, leftsFound.stream().map(left.values::count).sum(), right),
        coverage(right, rightsFound.stream().map(right.values::count).sum(), left));
  }

  private static BitSet found(
      LinkColumn own,
      long[] keys,
      LinkColumn other,
      long[] otherKeys,
      Set<Normalization> normalize) {
    HashNumbers known = new HashNumbers();
    Arrays.stream(otherKeys).forEach(known::add);
    if (own.wasProbed()) {
      Arrays.stream(other.keys(other.sample.found(), normalize)).forEach(known::add);
    }
    BitSet found = new BitSet();
    for (int number = 0; number < keys.length; number++) {
      found.set(
          number,
          own.isJudged(number)
              && keys[number] != LinkColumn.NO_KEY
              && known.find(keys[number]) != HashNumbers.ABSENT);
    }
    return found;
  }

  /**
   * Returns the share of a column's rows that another has, given how many sampled ones were found
   * in what was seen of it.
   */
  static double coverage(LinkColumn own, long foundRows, LinkColumn other) {
    return foundRows == 0 ? 0 : Math.min(1, foundRows / own.shareSeenOf(other) / own.judged);
  }

  LinkColumn column(Side side) {
    return side == Side.LEFT ? left : right;
  }

  double of(Side side) {
    return side == Side.LEFT ? ofLeft : ofRight;
  }
}
