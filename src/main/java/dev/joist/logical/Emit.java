package dev.joist.logical;

import dev.joist.compute.PairProgram;
import dev.joist.grouping.JoinKinds;
import dev.joist.job.How;
import dev.joist.job.Side;
import dev.joist.words.Phrases;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** What a join's result is made of. */
public sealed interface Emit {
  /** Returns which rows appear in it: pairs, and each side's unmatched rows. */
  How how();

  List<ResultColumn> columns();

  /** Returns whether its rows may have values of a right row. */
  default boolean hasRightRows() {
    return JoinKinds.emitsPairs(how());
  }

  /** Returns what a plan calls it. */
  String describe();

  /** Returns whether it has named columns even if no input has. */
  boolean makesNames();

  /**
   * Calls the function for this kind of emit. Adding a kind adds a parameter, so no caller can
   * forget it.
   */
  <T> T match(
      Function<SideBySide, T> sideBySide,
      Function<Totals, T> totals,
      Function<Diff, T> diff,
      Function<Patch, T> patch);

  /** Each left row beside its partners. */
  record SideBySide(How how, List<ResultColumn> columns) implements Emit {
    @Override
    public String describe() {
      return Phrases.word(how) + " join";
    }

    @Override
    public boolean makesNames() {
      return false;
    }

    @Override
    public <T> T match(
        Function<SideBySide, T> sideBySide,
        Function<Totals, T> totals,
        Function<Diff, T> diff,
        Function<Patch, T> patch) {
      return sideBySide.apply(this);
    }
  }

  /**
   * Each left row once, beside the totals of its matches. The right of a column is its number among
   * those.
   */
  record Totals(How how, List<ResultColumn> columns) implements Emit {
    @Override
    public boolean hasRightRows() {
      return false;
    }

    @Override
    public String describe() {
      return Phrases.word(how) + " join";
    }

    @Override
    public boolean makesNames() {
      return true;
    }

    @Override
    public <T> T match(
        Function<SideBySide, T> sideBySide,
        Function<Totals, T> totals,
        Function<Diff, T> diff,
        Function<Patch, T> patch) {
      return totals.apply(this);
    }
  }

  /**
   * What differs between partners, and the rows that have none.
   *
   * @param compared the columns that are set against each other
   * @param requireSame whether any difference fails the job
   */
  record Diff(DiffColumns compared, boolean requireSame) implements Emit {
    @Override
    public How how() {
      return How.FULL;
    }

    @Override
    public List<ResultColumn> columns() {
      return compared.result(Side.LEFT);
    }

    @Override
    public String describe() {
      return "diff";
    }

    @Override
    public boolean makesNames() {
      return true;
    }

    @Override
    public <T> T match(
        Function<SideBySide, T> sideBySide,
        Function<Totals, T> totals,
        Function<Diff, T> diff,
        Function<Patch, T> patch) {
      return diff.apply(this);
    }
  }

  /**
   * The left's rows, each with the chosen change of its key applied, and then the changes of new
   * keys.
   *
   * @param deletion what is true of a change that deletes its row, if any does
   * @param maxFaults how many bad changes are worth keeping
   */
  record Patch(PatchColumns patched, Optional<PairProgram> deletion, int maxFaults)
      implements Emit {
    @Override
    public How how() {
      return How.FULL;
    }

    @Override
    public List<ResultColumn> columns() {
      return patched.result();
    }

    @Override
    public boolean hasRightRows() {
      return false;
    }

    @Override
    public String describe() {
      return "update";
    }

    @Override
    public boolean makesNames() {
      return false;
    }

    @Override
    public <T> T match(
        Function<SideBySide, T> sideBySide,
        Function<Totals, T> totals,
        Function<Diff, T> diff,
        Function<Patch, T> patch) {
      return patch.apply(this);
    }
  }
}
