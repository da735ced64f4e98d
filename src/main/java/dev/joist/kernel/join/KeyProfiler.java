package dev.joist.kernel.join;

import dev.joist.job.Side;
import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.key.KeyVariants;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.key.VariantEncoder;
import dev.joist.kernel.row.BinaryCellEncoder;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Fields;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.RowBuffer;
import dev.joist.kernel.row.Slice;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.stats.KeyProfile;
import java.io.IOException;
import java.util.List;

/**
 * Works out what a join would do from its keys alone, one partition at a time, in two rounds. The
 * first round counts the join on its actual key. The second looks up the variants of the unmatched
 * left keys among the right's variants. It needs a shuffle of its own, because the variants of a
 * key hash to other partitions.
 */
public final class KeyProfiler {

  /** What the right rows of one form take, in {@link VariantMatches}. */
  private static final long MATCH_BYTES = 160;

  private final JoinCondition condition;
  private final KeyProfile profile;
  private final long memoryBytes;
  private final boolean matchMissing;
  private final Bytes buffer = new Bytes();
  private final Row row = new Row(1);
  private final Row leftRow = new Row(1);
  private final KeyCounter sides = new KeyCounter(Side.values().length);
  private final KeyCounter variants = new KeyCounter(1);

  /** The keys whose hash has these bits under this mask. */
  private record Share(long mask, long bits) {
    static final Share ALL = new Share(0, 0);

    boolean has(long hash) {
      return ((hash >>> 32) & mask) == bits;
    }

    List<Share> halves() {
      return List.of(new Share(2 * mask + 1, bits), new Share(2 * mask + 1, bits + mask + 1));
    }
  }

  private interface Visitor {
    void visit(Row visited, long hash) throws IOException;
  }

  /** One round on one share. Returns false, having counted nothing, if it has too many keys. */
  private interface Round {
    boolean run(Share share) throws IOException;
  }

  public KeyProfiler(JoinCondition condition, KeyProfile profile, long memoryBytes) {
    this.condition = condition;
    this.profile = profile;
    this.memoryBytes = memoryBytes;
    matchMissing = condition.matchMissing();
  }

  /**
   * Returns the layout of one side. The right is encoded under all its variants. The left carries
   * its raw key values, so that variants need be made only for unmatched rows.
   */
  public static RowLayout layout(JoinCondition condition, Side side) {
    RowLayout join = condition.layout(side);
    List<RowLayout.Cell> cells = side == Side.LEFT ? List.of(join.keyValues()) : List.of();
    return new RowLayout(
        join.key(),
        cells,
        join.dropMissing(),
        side == Side.RIGHT ? RowLayout.Keys.VARIANTS : RowLayout.Keys.ACTUAL);
  }

  /** The first round. Passes on the variants of unmatched left keys. */
  public void count(List<Slice> left, List<Slice> right, MatchConsumer out, RowBuffer unmatched)
      throws IOException {
    inShares(
        Share.ALL,
        share -> {
          sides.clear();
          visit(left, Side.LEFT, share, (next, hash) -> add(sides, next, hash, 1));
          visit(right, Side.RIGHT, share, (next, hash) -> add(sides, next, hash, 2));
          if (isFull(sides)) {
            return false;
          }
          countKeys(out);
          completeLeft(left, share, out, unmatched);
          visit(
              right,
              Side.RIGHT,
              share,
              (next, hash) -> out.complete(Side.RIGHT, next, matches(next, hash, Side.LEFT)));
          return true;
        });
  }

  private void countKeys(MatchConsumer out) {
    for (int key = 0; key < sides.keys(); key++) {
      long lefts = sides.count(key, 0);
      long rights = sides.count(key, 1);
      out.wantsPairs(Math.multiplyExact(lefts, condition.pairsOf(rights)));
      if (lefts > 0) {
        sides.readFirstRow(key, 0, row);
        profile.keys(Side.LEFT).count(row, lefts);
      }
      if (rights > 0) {
        sides.readFirstRow(key, 1, row);
        profile.keys(Side.RIGHT).count(row, rights);
      }
    }
  }

  private void completeLeft(List<Slice> left, Share share, MatchConsumer out, RowBuffer unmatched)
      throws IOException {
    RowLayout layout = condition.left();
    int width = layout.key().columns().size();
    KeyRule rule = layout.key().ofKeyValues();
    VariantEncoder encoder = new VariantEncoder(rule, layout.dropMissing(), false);
    Fields parts = new Fields();
    visit(
        left,
        Side.LEFT,
        share,
        (next, hash) -> {
          long matches = matches(next, hash, Side.RIGHT);
          out.complete(Side.LEFT, next, matches);
          if (matches == 0) {
            BinaryCellEncoder.read(next.bytes(), Span.start(next.cell(0)), width, parts);
            encoder.encode(parts, unmatched.bytes());
            unmatched.endRow();
          }
        });
  }

  private long matches(Row of, long hash, Side among) {
    return of.canMatch(matchMissing) ? sides.count(sides.find(of, hash), among.ordinal()) : 0;
  }

  /** The second round, on what the first passed on and the same right rows. */
  public void findGains(List<Slice> unmatched, List<Slice> right) throws IOException {
    if (unmatched.isEmpty()) {
      return;
    }
    inShares(
        Share.ALL,
        share -> {
          variants.clear();
          visit(unmatched, row, 0, share, (next, hash) -> add(variants, next, hash, 0));
          if (isFull(variants)) {
            return false;
          }
          VariantMatches matches = new VariantMatches(variants);
          visit(
              right,
              row,
              0,
              share,
              (next, hash) -> {
                if (next.canMatch(matchMissing)) {
                  matches.addRight(next, hash);
                }
              });
          visit(unmatched, row, 0, share, (next, hash) -> matches.countLeft(next, hash, profile));
          return true;
        });
  }

  private void add(KeyCounter counter, Row next, long hash, int lanes) {
    if (next.canMatch(matchMissing) && !isFull(counter)) {
      counter.add(next, hash, lanes);
    }
  }

  private boolean isFull(KeyCounter counter) {
    // A few keys are always allowed, because splitting the share cannot shrink one huge key.
    return counter.keys() > 4
        && counter.memoryBytes() + (counter == variants ? MATCH_BYTES * counter.keys() : 0)
            > memoryBytes;
  }

  private static void inShares(Share share, Round round) throws IOException {
    if (!round.run(share)) {
      for (Share half : share.halves()) {
        inShares(half, round);
      }
    }
  }

  /** Visits the rows of a side that stand for the actual key. */
  private void visit(List<Slice> slices, Side side, Share share, Visitor visitor)
      throws IOException {
    visit(
        slices,
        side == Side.LEFT ? leftRow : row,
        side == Side.LEFT ? 0 : KeyVariants.ACTUAL,
        share,
        visitor);
  }

  private void visit(List<Slice> slices, Row cursor, long needed, Share share, Visitor visitor)
      throws IOException {
    Slice.forEach(
        slices,
        buffer,
        batch -> {
          for (int at = 0; at < batch.size(); ) {
            at = cursor.read(batch.array(), at);
            long hash = cursor.hash();
            if ((needed == 0 || (KeyVariants.of(cursor) & needed) != 0) && share.has(hash)) {
              visitor.visit(cursor, hash);
            }
          }
        });
  }
}
