package dev.joist.kernel.join;

import dev.joist.job.Side;
import java.io.Serializable;

/** Which of a left row's candidates become its partners. */
public sealed interface Selection extends Serializable {
  /** Returns how many pairs a left row with this many candidates makes. */
  default long pairsOf(long candidates) {
    return candidates;
  }

  /** Returns whether the order of a side's rows decides which rows are paired. */
  boolean dependsOnOrderOf(Side side);

  /** Returns it in words, as what a left row takes. */
  String describe();

  /** Every candidate. */
  record All() implements Selection {
    @Override
    public boolean dependsOnOrderOf(Side side) {
      return false;
    }

    @Override
    public String describe() {
      return "every candidate";
    }
  }

  /** The first by file and line. The others still count as matched. */
  record First() implements Selection {
    @Override
    public long pairsOf(long candidates) {
      return Math.min(candidates, 1);
    }

    @Override
    public boolean dependsOnOrderOf(Side side) {
      return side == Side.RIGHT;
    }

    @Override
    public String describe() {
      return "its first candidate";
    }
  }

  /**
   * One partner, which a {@link Reduction} makes of them all. All count as matched.
   *
   * @param ranks whether it chooses by an order of its own, and so also among rows that are equally
   *     near
   */
  record Reduced(boolean ranks) implements Selection {
    @Override
    public long pairsOf(long candidates) {
      return Math.min(candidates, 1);
    }

    @Override
    public boolean dependsOnOrderOf(Side side) {
      return side == Side.RIGHT;
    }

    @Override
    public String describe() {
      return ranks ? "its best candidate" : "the totals of its candidates";
    }
  }

  /**
   * At most one, which no other row takes. A row whose candidates are all taken is surplus.
   *
   * @param uniqueKeys whether every row of a key but its first on that side is surplus, matched or
   *     not
   */
  record OneToOne(boolean uniqueKeys) implements Selection {
    /** If keys must be unique, a repeated key fails the job, so the order cannot matter. */
    @Override
    public boolean dependsOnOrderOf(Side side) {
      return !uniqueKeys;
    }

    @Override
    public String describe() {
      return uniqueKeys ? "the only row of its key" : "one candidate that no other row takes";
    }
  }

  /** The one that is most likely the same thing, if that is likely enough. */
  record Likeliest() implements Selection {
    /** A decision chooses among equal right rows by their order. */
    @Override
    public boolean dependsOnOrderOf(Side side) {
      return side == Side.RIGHT;
    }

    @Override
    public String describe() {
      return "its most likely candidate";
    }
  }

  /** Those of its group, if the amounts of that add up. */
  record Grouped() implements Selection {
    /** Groups are numbered in the order of their first left rows. */
    @Override
    public boolean dependsOnOrderOf(Side side) {
      return true;
    }

    @Override
    public String describe() {
      return "the rows that it adds up with";
    }
  }
}
