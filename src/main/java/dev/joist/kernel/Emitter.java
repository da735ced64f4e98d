package dev.joist.kernel;

import dev.joist.job.Side;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Counts and writes what rows give once their matches are known. Every strategy ends here. */
public final class Emitter {
  private final Expansion expansion;
  private final JoinTally tally;
  private final @Nullable Outlet result;
  private final @Nullable Outlet leftUnmatched;
  private final @Nullable Outlet rightUnmatched;

  /** An emitter that only counts the rows of any channel that has no outlet. */
  public Emitter(Expansion expansion, JoinTally tally, Map<Channel, Outlet> outlets) {
    this.expansion = expansion;
    this.tally = tally;
    result = outlets.get(Channel.RESULT);
    leftUnmatched = outlets.get(Channel.LEFT_UNMATCHED);
    rightUnmatched = outlets.get(Channel.RIGHT_UNMATCHED);
  }

  public Expansion expansion() {
    return expansion;
  }

  /** Counts matching pairs, and gives whether each is to be passed to {@link #pair}. */
  public boolean countPairs(long pairs) {
    if (expansion.pair() == null) {
      return false;
    }
    tally.countOutput(pairs);
    return result != null;
  }

  public void pair(Row left, Row right) throws IOException {
    write(expansion.pair(), left, right, result);
  }

  /** Deals with a row, exactly once, when it is known whether it has no match, one, or more. */
  public void settle(Side side, Row row, long matches) throws IOException {
    tally.side(side).count(row, matches);
    Expansion.OneSide own = expansion.side(side);
    Template alone = matches == 0 ? own.unmatched() : own.matched();
    if (alone != null) {
      tally.countOutput(1);
      write(alone, row, row, result);
    }
    if (matches == 0) {
      write(own.setAside(), row, row, side == Side.LEFT ? leftUnmatched : rightUnmatched);
    }
  }

  private static void write(@Nullable Template template, Row left, Row right, @Nullable Outlet to)
      throws IOException {
    if (template != null && to != null) {
      template.write(left, right, to.buffer());
      to.endRow();
    }
  }
}
