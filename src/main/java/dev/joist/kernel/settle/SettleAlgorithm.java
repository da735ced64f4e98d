package dev.joist.kernel.settle;

import dev.joist.job.BadDataException;
import dev.joist.job.Side;
import dev.joist.kernel.join.JoinAlgorithm;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.MatchConsumer;
import dev.joist.kernel.join.Needs;
import dev.joist.kernel.join.PartitionJoiner;
import dev.joist.kernel.join.Spill;
import dev.joist.kernel.key.KeyLabels;
import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.pass.Mark;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.sort.TaskMemory;
import dev.joist.words.Phrases;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.function.Supplier;

/**
 * Matches each group of linked rows whose two totals agree. Its rows are sorted through spills, so
 * a task holds only four bytes for each left row, however large a group is.
 */
public record SettleAlgorithm(Linking linking, Grouping grouping) implements JoinAlgorithm {
  /** The most linked pairs that one group may have. Each would be a row of the result. */
  static final long MAX_PAIRS = 10_000_000;

  /** For the copies and the sorts, so that most partitions need no spill. */
  private static final int BYTES_PER_ROW = 200;

  @Override
  public String name() {
    return linking.finder().name()
        + ", and totals of each linked group"
        + (linking.leftLists().isEmpty() ? "" : ", in one task");
  }

  @Override
  public Needs needs() {
    return Grouping.needs(BYTES_PER_ROW);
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
    int leftAmount = grouping.amountCell(condition, Side.LEFT);
    int rightAmount = grouping.amountCell(condition, Side.RIGHT);
    try (Links links = new Links(rows, memory);
        GroupSort sort = new GroupSort(grouping, condition, out, memory)) {
      links.find(
          linking,
          (side, row) -> Span.length(row.cell(side == Side.LEFT ? leftAmount : rightAmount)) > 0,
          MAX_PAIRS,
          memory,
          out.stats());
      UnionFind groups = new UnionFind(rows.count(Side.LEFT));
      BitSet balanced;
      try (GroupTotals totals = new GroupTotals(grouping.tolerance(), memory)) {
        links.forEachRight(
            (number, row, lefts) -> {
              for (int i = 1; i < lefts.limit(); i++) {
                groups.unite(lefts.get(0), lefts.get(i));
              }
            });
        rows.forEach(
            Side.LEFT,
            (number, row) -> {
              if (links.isLinked(number)) {
                totals.addLeft(groups.find(number), number, row, leftAmount);
              }
            });
        links.forEachRight(
            (number, row, lefts) -> {
              if (lefts.limit() > 0) {
                totals.addRight(groups.find(lefts.get(0)), row, rightAmount, lefts.limit());
              }
            });
        balanced = totals.balanced();
      }
      sortLefts(rows, links, groups, sort, out);
      sortRights(rows, links, groups, balanced, sort, out);
      sort.finish(group -> balanced.get(group) ? Mark.Fate.MATCHED : Mark.Fate.UNBALANCED);
    }
  }

  private void sortLefts(
      Partition rows, Links links, UnionFind groups, GroupSort sort, MatchConsumer out)
      throws IOException {
    Rekeyer alone = new Rekeyer(linking, rows.condition(), Side.LEFT);
    rows.forEach(
        Side.LEFT,
        (number, row) -> {
          if (links.isLinked(number)) {
            sort.addLeft(groups.find(number), number, row);
          } else {
            out.complete(Side.LEFT, alone.withNumber(row, number), 0);
          }
        });
  }

  private void sortRights(
      Partition rows,
      Links links,
      UnionFind groups,
      BitSet balanced,
      GroupSort sort,
      MatchConsumer out)
      throws IOException {
    Rekeyer alone = new Rekeyer(linking, rows.condition(), Side.RIGHT);
    links.forEachRight(
        (number, row, lefts) -> {
          if (lefts.limit() == 0) {
            out.complete(Side.RIGHT, alone.withNumber(row, number), 0);
            return;
          }
          int group = groups.find(lefts.get(0));
          if (!balanced.get(group)) {
            sort.addAlone(group, number, row);
            return;
          }
          for (int i = 0; i < lefts.limit(); i++) {
            sort.addPartner(group, lefts.get(i), number, row);
          }
          out.complete(Side.RIGHT, row, lefts.limit());
        });
  }

  static BadDataException tooLarge(byte[] label) {
    return new BadDataException(
        "The group that has the key %s links more than the limit of %s of rows. If that key stands for none, name it with --null-value. Otherwise add a column to --on."
            .formatted(KeyLabels.key(label), Phrases.count(MAX_PAIRS, "pair")));
  }

  @Override
  public void joinByDefinition(
      JoinCondition condition, List<Row> lefts, List<Row> rights, MatchConsumer out)
      throws IOException {
    Partition.joinInMemory(condition, lefts, rights, out);
  }
}
