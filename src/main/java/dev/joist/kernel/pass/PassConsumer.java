package dev.joist.kernel.pass;

import dev.joist.job.Side;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.MatchConsumer;
import dev.joist.kernel.join.OutputTemplates;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.RowCopy;
import dev.joist.kernel.row.RowTemplate;
import dev.joist.kernel.stats.JoinStats;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Decides which rows end in one pass. Those that go on to the next are completed as unmatched, and
 * their writer hands them on. So a right row that matched, but is not used up, takes a mark along.
 */
final class PassConsumer implements MatchConsumer {
  private final PassRole role;
  private final MatchConsumer out;
  private final OneSide left;
  private final OneSide right;
  private final Bytes markBytes = new Bytes();

  private record OneSide(int mark, int firstHead, List<Integer> summed, RowCopy copy) {
    OneSide(RowLayout layout, OutputTemplates.OneSide templates) {
      this(
          layout.numberOf(Mark.CELL),
          layout.numberOf(PassRole.FIRST_HEAD),
          templates.summedCells(),
          new RowCopy(layout.cells().size()));
    }
  }

  PassConsumer(
      PassRole role, JoinCondition condition, OutputTemplates templates, MatchConsumer out) {
    this.role = role;
    this.out = out;
    left = new OneSide(condition.left(), templates.left());
    right = new OneSide(condition.right(), templates.right());
  }

  @Override
  public void complete(Side side, Row row, long matches) throws IOException {
    if (side == Side.LEFT) {
      end(side, row, matches);
      return;
    }
    stats().countPassMatches(Math.min(1, matches));
    Mark mark = Mark.read(row, right.mark());
    if (role.isLast() || (role.usesUpRight() && matches > 0)) {
      end(side, row, matches + mark.matches());
    } else {
      out.complete(
          side,
          matches == 0
              ? row
              : right
                  .copy()
                  .withCell(row, right.mark(), mark.withMatches(matches).write(markBytes)),
          0);
    }
  }

  private void end(Side side, Row row, long matches) throws IOException {
    OneSide own = side == Side.LEFT ? left : right;
    if (role.isLast() && matches == 0) {
      countFate(side, row, own);
    }
    if (role.index() > 0 && matches > 0) {
      countRematched(Mark.read(row, own.mark()));
    }
    boolean isNamed = role.index() > 0 && (matches > 1 || (role.isLast() && matches == 0));
    out.complete(side, isNamed ? own.copy().withHeadIn(row, own.firstHead()) : row, matches);
  }

  private void countRematched(Mark mark) {
    if (mark.unbalancedLabel().length > 0) {
      stats().countRematched(mark.unbalancedLabel());
    }
  }

  private void countFate(Side side, Row row, OneSide own) {
    Mark mark = Mark.read(row, own.mark());
    if (mark.fate() == Mark.Fate.CROWDED) {
      stats().side(side).countCrowded();
    } else if (mark.fate() == Mark.Fate.AMBIGUOUS) {
      stats().side(side).ambiguous().add(row, own.summed());
    } else if (mark.fate() == Mark.Fate.UNBALANCED) {
      stats().side(side).unbalanced().add(row, own.summed());
      stats()
          .unbalancedGroups()
          .add(mark.group(), side, mark.label(), new BigDecimal(mark.amount()));
    }
  }

  /** Returns whether each row of a batch is to be completed just as its matcher says. */
  private boolean passesAsItIs(Side side, RowBatch rows, long matched, long multiple) {
    if ((role.index() > 0 && multiple != 0) || (role.isLast() && matched != rows.all())) {
      return false;
    }
    int mark = (side == Side.LEFT ? left : right).mark();
    boolean passes =
        (mark == RowTemplate.NO_CELL || rows.emptyCells(mark) == rows.all())
            && (side == Side.LEFT || role.usesUpRight() || role.isLast() || matched == 0);
    stats().countPassMatches(passes && side == Side.RIGHT ? Long.bitCount(matched) : 0);
    return passes;
  }

  @Override
  public void complete(Side side, RowBatch rows, long matched, long multiple) throws IOException {
    if (passesAsItIs(side, rows, matched, multiple)) {
      out.complete(side, rows, matched, multiple);
      return;
    }
    for (int row = 0; row < rows.count(); row++) {
      complete(side, rows.row(row), (matched >>> row & 1) + (multiple >>> row & 1));
    }
  }

  @Override
  public void pairAndComplete(
      Side side, RowBatch rows, RowBatch partners, long matched, long multiple) throws IOException {
    if (passesAsItIs(side, rows, matched, multiple)) {
      out.pairAndComplete(side, rows, partners, matched, multiple);
      return;
    }
    for (int at = 0; at < rows.count(); at++) {
      Row row = rows.row(at);
      if ((matched >>> at & 1) != 0) {
        // The pair is passed on even if it is only counted, so that its currencies are checked.
        boolean unused = out.wantsPairs(1);
        out.pair(
            side == Side.LEFT ? row : partners.row(at), side == Side.LEFT ? partners.row(at) : row);
      }
      complete(side, row, (matched >>> at & 1) + (multiple >>> at & 1));
    }
  }

  /** Totals have one pass, and no groups. */
  @Override
  public void completeWithTotals(RowBatch lefts, RowBatch totals, long matched, long multiple)
      throws IOException {
    out.completeWithTotals(lefts, totals, matched, multiple);
  }

  @Override
  public boolean wantsPairs(long count) {
    return out.wantsPairs(count);
  }

  @Override
  public void pair(Row leftRow, Row rightRow) throws IOException {
    out.pair(leftRow, rightRow);
  }

  @Override
  public void skipPairs(Side side, Row row, Matches matches) throws IOException {
    out.skipPairs(side, row, matches);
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
