package dev.joist.kernel.similar;

import java.io.IOException;
import java.io.Serializable;

/**
 * How common each of the {@link Terms} is. Rows that are equal count once, so that a payee who is
 * paid every day does not make its own name look common.
 */
final class TermCounts implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final int MIN_BITS = 16;
  private static final int MAX_BITS = 22;
  private static final int SLOTS_PER_VALUE = 128;

  /** A table of so many terms still fits the processor's cache. */
  private static final int FEW_SLOTS = (1 << 20) - 1;

  private static final int SLOTS_PER_ROW = 4;

  /** A term on one row of a short list is taken to be as rare as on one of so many more rows. */
  private static final int UNSEEN_ROWS = 1_000;

  /** A term on a few rows of a short list is taken to be on a few of so many more. */
  private static final int FEW_ROWS = 20;

  /** The left only shows which terms are common there, and about so many rows do that. */
  private static final int COUNTED_LEFTS = 10_000;

  private static final int RARE_ROWS = 64;
  private static final double MIN_WEIGHT = 0.05;

  private final int bits;
  private final int columns;
  private final Breadth breadth;
  private final int[] ofRight;
  private final float[] weights;
  private final int rightRows;
  private long listed;

  TermCounts(Table left, Table right, long maxBytes) throws IOException {
    columns = left.newValues().columns();
    long rows = (long) left.rows() + right.rows();
    long slots =
        Math.min(rows * columns * SLOTS_PER_VALUE, Math.max(FEW_SLOTS, rows * SLOTS_PER_ROW));
    bits = Math.max(MIN_BITS, Math.min(MAX_BITS, Long.SIZE - Long.numberOfLeadingZeros(slots)));
    breadth = Breadth.of(right.rows(), columns);
    int[] ofLeft = new int[2 << bits];
    int leftRows = count(left, left.rows() / COUNTED_LEFTS + 1, 1, ofLeft);
    listed = 0;
    ofRight = new int[2 << bits];
    int parts = (int) ((long) right.rows() * Identities.BYTES / Math.max(maxBytes, 1 << 20) + 1);
    rightRows = count(right, parts, parts, ofRight);
    weights = new float[2 << bits];
    // Nearly all terms are rare, and need no logarithm of their own.
    float[] ofRare = new float[RARE_ROWS];
    for (int onRight = 0; onRight < ofRare.length; onRight++) {
      ofRare[onRight] = weight(0, leftRows, onRight);
    }
    for (int term = 0; term < weights.length; term++) {
      weights[term] =
          (ofLeft[term] <= 1 && ofRight[term] < RARE_ROWS)
              ? ofRare[ofRight[term]]
              : weight(ofLeft[term], leftRows, ofRight[term]);
    }
  }

  /**
   * Cuts a side into parts by its hashes, each of which fits in memory, and counts the first few.
   * Returns their different rows.
   */
  private int count(Table side, int parts, int counted, int[] counts) throws IOException {
    Values values = side.newValues();
    Terms terms = newTerms();
    int rows = 0;
    for (int each = 0; each < counted; each++) {
      int part = each;
      Identities seen = new Identities(parts == 1 ? side.rows() : side.rows() / parts * 5 / 4);
      side.forEach(
          (number, row) -> {
            if (side.canMatch(row)
                && Identities.part(side.identity(row), parts) == part
                && seen.add(side.identity(row))) {
              side.read(row, values);
              add(terms.ofGrams(values), counts);
              add(terms.ofUnits(values), counts);
              add(ofIndex(values, side.keyHash(row), terms), counts);
              listed += terms.size();
            }
          });
      rows += seen.size();
    }
    return rows;
  }

  private static void add(Terms terms, int[] counts) {
    for (int place = 0; place < terms.size(); place++) {
      counts[terms.get(place)]++;
    }
  }

  /** A term that is common on either side, such as "common stock", weighs little. */
  private float weight(int onLeft, int leftRows, int onRight) {
    double rightShare =
        Math.max(0, onRight - 1.0) / (rightRows + FEW_ROWS)
            + Math.min(2, onRight + 1.0) / (rightRows + UNSEEN_ROWS);
    double leftShare = (onLeft - 1.0) / (leftRows + FEW_ROWS);
    return (float) Math.max(MIN_WEIGHT, -StrictMath.log(Math.max(leftShare, rightShare)));
  }

  /** Returns a term's inverse document frequency. */
  float weight(int term) {
    return weights[term];
  }

  /** Returns that of a term which no right row has. */
  double greatestWeight() {
    return StrictMath.log(rightRows + UNSEEN_ROWS);
  }

  /** Returns the length of the vector of some terms' weights. */
  float norm(Terms terms) {
    float sum = 0;
    for (int place = 0; place < terms.size(); place++) {
      sum += weights[terms.get(place)] * weights[terms.get(place)];
    }
    return (float) Math.max(MIN_WEIGHT, Math.sqrt(sum));
  }

  Breadth breadth() {
    return breadth;
  }

  Terms newTerms() {
    return new Terms(bits, columns, breadth.oneRunIn());
  }

  Terms ofIndex(Values values, long keyHash, Terms into) {
    return into.ofIndex(values, breadth, keyHash);
  }

  /** Returns how many terms the index has. They are numbered from this number on. */
  int indexTerms() {
    return 1 << bits;
  }

  int onRight(int term) {
    return ofRight[term];
  }

  int rightRows() {
    return rightRows;
  }

  /** Returns the length of all the lists of the right's index together. */
  long listed() {
    return listed;
  }
}
