package dev.joist.kernel.join;

import dev.joist.grouping.Product;
import dev.joist.job.Side;
import dev.joist.kernel.row.Row;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.commons.io.function.IOConsumer;

/**
 * Matches equal keys through a hash table of one side.
 *
 * @param selection all of a key's rows, or the first
 */
public record HashAlgorithm(Selection selection) implements JoinAlgorithm {
  @Override
  public String name() {
    return "hash join";
  }

  /**
   * If the selection depends on the right's order, the right must be the build side, because only
   * its table keeps a key's right rows together and in order.
   */
  @Override
  public Needs needs() {
    return new Needs(
        selection.dependsOnOrderOf(Side.RIGHT) ? Set.of(Side.RIGHT) : Set.of(Side.LEFT, Side.RIGHT),
        /* holdsBothSides= */ false,
        /* keysDecide= */ true,
        /* mayFilter= */ true,
        /* pairsInOrder= */ true,
        /* cutsByValue= */ false,
        /* bytesPerRow= */ 0);
  }

  @Override
  public BuildSide newBuildSide(JoinCondition condition, Side side) {
    return new HashTable(condition, side);
  }

  @Override
  public PartitionJoiner open(
      JoinCondition condition, MatchConsumer out, long maxBytes, Supplier<Spill> spills) {
    return new PartitionJoin(condition, out, maxBytes, spills);
  }

  @Override
  public void joinByDefinition(
      JoinCondition condition, List<Row> lefts, List<Row> rights, MatchConsumer out)
      throws IOException {
    List<Row> partners = rights.subList(0, (int) selection.pairsOf(rights.size()));
    if (out.wantsPairs((long) lefts.size() * partners.size())) {
      Product.<Row, Row, IOException>forEach(lefts, partners, out::pair);
    } else if (!rights.isEmpty()) {
      for (Row left : lefts) {
        out.skipPairs(Side.LEFT, left, action -> IOConsumer.forEach(rights, action));
      }
    }
    for (Row left : lefts) {
      out.complete(Side.LEFT, left, rights.size());
    }
    for (Row right : rights) {
      if (condition.right().key().cleans()) {
        out.stats().compareSpellings(rights.get(0), right);
      }
      out.complete(Side.RIGHT, right, lefts.size());
    }
  }
}
