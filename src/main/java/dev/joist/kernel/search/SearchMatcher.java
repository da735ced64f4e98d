package dev.joist.kernel.search;

import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.JoinMatcher;
import dev.joist.kernel.join.MatchConsumer;
import dev.joist.kernel.join.MatchCounts;
import dev.joist.kernel.join.NumberedRows;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.RowBatch;
import java.io.IOException;
import java.util.List;
import org.apache.commons.io.function.IOConsumer;

/**
 * Matches left rows with right rows that are all in memory, so that each is completed as soon as
 * its candidates are through.
 */
final class SearchMatcher implements JoinMatcher {
  private final JoinCondition condition;
  private final NumberedRows rights;
  private final Prober prober;
  private final Selector selector;
  private final MatchCounts counts;
  private long matches;

  SearchMatcher(JoinCondition condition, NumberedRows rights, Prober prober, Selector selector) {
    this.condition = condition;
    this.rights = rights;
    this.prober = prober;
    this.selector = selector;
    counts = new MatchCounts(rights.count());
  }

  @Override
  public void probe(RowBatch rows, MatchConsumer out) throws IOException {
    prober.probe(
        rows,
        new Prober.Listener() {
          @Override
          public void begin(Pairs pairs, long passed) {
            selector.begin(pairs, passed, out.stats());
          }

          @Override
          public void pair(Pairs pairs, int pair) throws IOException {
            counts.increment(pairs.rightRows[pair]);
            matches++;
            selector.add(0, pairs, pair, pairs.rightRows[pair], out);
          }

          @Override
          public void end(Pairs pairs, int row, Prober.Lookup found) throws IOException {
            if (matches == 0 && found != Prober.Lookup.MISSING_VALUE) {
              out.stats().countMiss(found == Prober.Lookup.KEY_FOUND);
            }
            selector.finish(0, pairs.left(row), matches, out);
            matches = 0;
          }
        },
        out.stats());
  }

  @Override
  public byte[] findings() {
    return counts.bytes();
  }

  @Override
  public void addFindings(byte[] others) {
    counts.add(others);
  }

  /** One part, since a selector is for one thread. */
  @Override
  public List<IOConsumer<MatchConsumer>> completion(int maxParts) {
    return List.of(this::completeAll);
  }

  private void completeAll(MatchConsumer out) throws IOException {
    rights.compareSpellings(out);
    Row right = condition.right().newRow();
    for (int row = 0; row < rights.count(); row++) {
      selector.finishRight(rights.read(row, right), row, counts.count(row), out);
    }
  }
}
