package dev.joist.kernel.pass;

import dev.joist.job.Side;
import dev.joist.kernel.join.MatchConsumer;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.stats.JoinStats;
import java.io.IOException;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Hands what a matcher finds to two consumers. Only the first is given its further counts. */
public record Tee(MatchConsumer first, MatchConsumer second) implements MatchConsumer {
  @Override
  public boolean wantsPairs(long count) {
    boolean firstDoes = first.wantsPairs(count);
    return second.wantsPairs(count) || firstDoes;
  }

  @Override
  public void pair(Row left, Row right) throws IOException {
    first.pair(left, right);
    second.pair(left, right);
  }

  @Override
  public void skipPairs(Side side, Row row, Matches matches) throws IOException {
    first.skipPairs(side, row, matches);
  }

  @Override
  public void complete(Side side, Row row, long matches) throws IOException {
    first.complete(side, row, matches);
    second.complete(side, row, matches);
  }

  @Override
  public void complete(Side side, RowBatch rows, long matched, long multiple) throws IOException {
    first.complete(side, rows, matched, multiple);
    second.complete(side, rows, matched, multiple);
  }

  @Override
  public void pairAndComplete(
      Side side, RowBatch rows, RowBatch partners, long matched, long multiple) throws IOException {
    first.pairAndComplete(side, rows, partners, matched, multiple);
    second.pairAndComplete(side, rows, partners, matched, multiple);
  }

  @Override
  public void completeWithTotals(RowBatch lefts, RowBatch totals, long matched, long multiple)
      throws IOException {
    first.completeWithTotals(lefts, totals, matched, multiple);
    second.completeWithTotals(lefts, totals, matched, multiple);
  }

  @Override
  public @Nullable BiConsumer<Row, Row> inspector() {
    return first.inspector();
  }

  @Override
  public JoinStats stats() {
    return first.stats();
  }
}
