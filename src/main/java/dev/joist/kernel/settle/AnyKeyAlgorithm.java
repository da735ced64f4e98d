package dev.joist.kernel.settle;

import dev.joist.job.Side;
import dev.joist.kernel.join.JoinAlgorithm;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.MatchConsumer;
import dev.joist.kernel.join.Needs;
import dev.joist.kernel.join.PartitionJoiner;
import dev.joist.kernel.join.Spill;
import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.search.SameKeySearch;
import dev.joist.kernel.search.SearchAlgorithm;
import dev.joist.kernel.sort.RowSpool;
import dev.joist.kernel.sort.TaskMemory;
import dev.joist.kernel.stats.JoinStats;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Matches rows that share any of their keys. It finds the links first. A second join, of each left
 * row with copies of its linked rows, then makes the usual selection.
 */
public record AnyKeyAlgorithm(Linking linking) implements JoinAlgorithm {
  @Override
  public String name() {
    return linking.finder().name() + " on each of a row's keys, in one task";
  }

  @Override
  public Needs needs() {
    return Grouping.needs(0);
  }

  @Override
  public KeyRule partitionKey(KeyRule key) {
    return linking.partitionKey(key);
  }

  @Override
  public PartitionJoiner open(
      JoinCondition condition, MatchConsumer out, long maxBytes, Supplier<Spill> spills) {
    return (left, right) ->
        join(new Partition(condition, left, right), out, new TaskMemory(maxBytes, spills));
  }

  private void join(Partition rows, MatchConsumer out, TaskMemory memory) throws IOException {
    JoinCondition condition = rows.condition();

    try (Links links = new Links(rows, memory);
        RowSpool lefts = memory.newSpool();
        RowSpool partners = memory.newSpool()) {
      links.find(linking, (side, row) -> true, Long.MAX_VALUE, memory, out.stats());
      Rekeyer left = new Rekeyer(linking, condition, Side.LEFT);
      Rekeyer right = new Rekeyer(linking, condition, Side.RIGHT);
      rows.forEach(Side.LEFT, (number, row) -> lefts.add(left.withNumber(row, number)));
      links.forEachRight(
          (number, row, linked) -> {
            for (int i = 0; i < linked.limit(); i++) {
              partners.add(right.withNumber(row, linked.get(i)));
            }
            out.complete(Side.RIGHT, right.withNumber(row, number), linked.limit());
          });
      JoinCondition byLeftRow =
          new JoinCondition(
              byNumber(condition.left()),
              byNumber(condition.right()),
              null,
              condition.selection(),
              condition.reduction(),
              new SearchAlgorithm(new SameKeySearch(), condition.selection()));
      memory.open(byLeftRow, new LeftRowsOnly(out)).join(lefts.finish(), partners.finish());
    }
  }

  private static RowLayout byNumber(RowLayout layout) {
    KeyRule key = layout.key();
    return new RowLayout(
        new KeyRule(
            key.columns(), key.forms(), Set.of(), key.conventions(), false, false, List.of()),
        layout.cells(),
        false,
        layout.keys());
  }

  @Override
  public void joinByDefinition(
      JoinCondition condition, List<Row> lefts, List<Row> rights, MatchConsumer out)
      throws IOException {
    Partition.joinInMemory(condition, lefts, rights, out);
  }

  /** The right's copies stand for rows that have been completed already. */
  private record LeftRowsOnly(MatchConsumer out) implements MatchConsumer {
    @Override
    public boolean wantsPairs(long count) {
      return out.wantsPairs(count);
    }

    @Override
    public void pair(Row left, Row right) throws IOException {
      out.pair(left, right);
    }

    @Override
    public void complete(Side side, Row row, long matches) throws IOException {
      if (side == Side.LEFT) {
        out.complete(side, row, matches);
      }
    }

    @Override
    public void complete(Side side, RowBatch rows, long matched, long multiple) throws IOException {
      if (side == Side.LEFT) {
        out.complete(side, rows, matched, multiple);
      }
    }

    @Override
    public void pairAndComplete(
        Side side, RowBatch rows, RowBatch partners, long matched, long multiple)
        throws IOException {
      out.pairAndComplete(side, rows, partners, matched, multiple);
    }

    @Override
    public void completeWithTotals(RowBatch lefts, RowBatch totals, long matched, long multiple)
        throws IOException {
      out.completeWithTotals(lefts, totals, matched, multiple);
    }

    @Override
    public @Nullable BiConsumer<Row, Row> inspector() {
      return out.inspector();
    }

    @Override
    public JoinStats stats() {
      return out.stats();
    }
  }
}
