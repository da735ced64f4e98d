package dev.joist.kernel.similar;

import dev.joist.job.InvalidJobException;
import dev.joist.job.Side;
import dev.joist.kernel.join.MatchConsumer;
import dev.joist.kernel.join.Selection;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.RowCopy;
import dev.joist.kernel.row.Slice;
import dev.joist.kernel.row.SliceReader;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.stats.LikeStats;
import dev.joist.report.Key;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Hands on all the rows of both sides as their verdicts say, in their order. */
public final class VerdictWriter {
  private final Table left;
  private final Table right;
  private final List<Slice> verdicts;
  private final MatchConsumer out;
  private final RowCopy[] copies;

  /** The numbers of the right's cells that hold a score. */
  private final int[] scoreCells;

  /** For each of those, its content for each score, once that has been needed. */
  private final @Nullable Bytes[][] encodedScores;

  private final BitSet matched = new BitSet();
  private final BitSet matchedTwice = new BitSet();

  private interface Action {
    void accept(Row row, long place, Verdict verdict) throws IOException;
  }

  /** A writer of the verdicts that {@link Judge}s gave on all the left's rows, in order. */
  public VerdictWriter(Table left, Table right, List<Slice> verdicts, MatchConsumer out) {
    this.left = left;
    this.right = right;
    this.verdicts = verdicts;
    this.out = out;
    List<RowLayout.Cell> cells = right.layout().cells();
    scoreCells =
        IntStream.range(0, cells.size())
            .filter(cell -> cells.get(cell).encoder() instanceof ScoreEncoder)
            .toArray();
    copies =
        Arrays.stream(scoreCells)
            .mapToObj(cell -> new RowCopy(cells.size()))
            .toArray(RowCopy[]::new);
    encodedScores = new Bytes[scoreCells.length][Verdict.CERTAIN + 1];
  }

  public void write(Selection selection, ReviewList review) throws IOException {
    Optional<Claims> claims =
        selection instanceof Selection.OneToOne ? Optional.of(claims()) : Optional.empty();
    forEach(
        (row, place, given) -> {
          Verdict verdict = claims.isEmpty() ? given : claims.get().decide(given, place);
          if (given.outcome() == LikeStats.Outcome.DECIDED
              && claims.isPresent()
              && claims.get().isTied(given)) {
            throw contradiction(given);
          }
          out.stats().like().count(verdict.outcome());
          if (verdict.reason().equals(Verdict.PARTNER_IS_MISSING)) {
            out.stats().like().countStranded(left.read(row, left.newValues()).written());
          }
          if (verdict.outcome().isMatch()) {
            pair(row, verdict);
          } else if (verdict.outcome() == LikeStats.Outcome.TO_REVIEW) {
            review.add(row, place, verdict);
          }
          out.complete(Side.LEFT, row, verdict.outcome().isMatch() ? 1 : 0);
        });
    right.forEach(
        (number, row) ->
            out.complete(
                Side.RIGHT, row, matchedTwice.get(number) ? 2 : matched.get(number) ? 1 : 0));
    review.finish();
  }

  private InvalidJobException contradiction(Verdict decided) {
    return new InvalidJobException(
        "The decisions give %s to several different left values, but --pair uses each row once. Clear all but one of them."
            .formatted(
                new Key(
                    right.read(right.rowOf(decided.best().row()), right.newValues()).written())));
  }

  private Claims claims() throws IOException {
    Claims claims = new Claims(right.rows());
    forEach(
        (row, place, verdict) -> {
          if (verdict.outcome().isMatch()) {
            claims.add(verdict, left.identity(row), place);
          }
        });
    return claims;
  }

  private void forEach(Action action) throws IOException {
    SliceReader rows = new SliceReader(left.slices(), left.layout().newRow());
    Table.Order order = left.order();
    Bytes buffer = new Bytes();
    int number = 0;
    for (Slice slice : verdicts) {
      buffer.clear();
      slice.appendTo(buffer);
      for (int at = 0;
          at < buffer.size() && rows.next();
          at = Bytes.contentEnd(buffer.array(), at)) {
        action.accept(
            rows.row(),
            order.of(number++, rows.row()),
            Verdict.read(buffer.array(), Span.content(buffer.array(), at)));
      }
    }
  }

  private void pair(Row row, Verdict verdict) throws IOException {
    Verdict.Choice best = verdict.best();
    (matched.get(best.number()) ? matchedTwice : matched).set(best.number());
    Row partner = right.rowOf(best.row());
    LikeStats stats = out.stats().like();
    if (verdict.outcome() == LikeStats.Outcome.SIMILAR
        && stats.isWeak(best.score(), left.identity(row))) {
      stats.offer(
          best.score(),
          left.identity(row),
          left.read(row, left.newValues()).written(),
          right.read(partner, right.newValues()).written());
    }
    for (int i = 0; i < scoreCells.length; i++) {
      partner = copies[i].withCell(partner, scoreCells[i], encoded(i, best.score()));
    }
    // The pair is passed on even if it is only counted, so that its currencies are checked.
    boolean unused = out.wantsPairs(1);
    out.pair(row, partner);
  }

  private Bytes encoded(int place, int score) {
    Bytes cell = encodedScores[place][score];
    if (cell == null) {
      cell = new Bytes();
      ((ScoreEncoder) right.layout().cells().get(scoreCells[place]).encoder()).write(score, cell);
      encodedScores[place][score] = cell;
    }
    return cell;
  }
}
