package dev.joist.kernel.pass;

import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.OutputKind;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.RowBuffer;
import dev.joist.kernel.row.RowTarget;
import dev.joist.kernel.row.RowTemplate;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.row.Swar;
import dev.joist.kernel.sort.RowIds;
import dev.joist.kernel.sort.RowWithId;
import java.io.IOException;

/** Writes one output's rows as {@link RowWithId}s, which a later step sorts. */
public final class IdWriter implements RowTarget {
  private final OutputKind kind;
  private final int leftId;
  private final int rightId;
  private final RowBuffer out;

  public IdWriter(OutputKind kind, JoinCondition condition, RowBuffer out) {
    this.kind = kind;
    this.out = out;
    leftId = condition.left().numberOf(RowIds.CELL);
    rightId = condition.right().numberOf(RowIds.CELL);
  }

  @Override
  public void write(RowTemplate template, Row left, Row right, Owner owner, Row own)
      throws IOException {

    int length =
        RowWithId.open(
            kind,
            RowIds.read(own, owner == Owner.RIGHT ? rightId : leftId),
            owner == Owner.PAIR ? RowIds.ofPartner(right, rightId) : RowWithId.NO_PARTNER,
            out.bytes());
    template.write(left, right, out.bytes());
    out.bytes().closeLength(length);
    out.endRow();
  }

  @Override
  public void write(RowTemplate template, RowBatch left, RowBatch right, long rows, Owner owner)
      throws IOException {
    for (long rest = rows; rest != 0; rest &= rest - 1) {
      int row = Long.numberOfTrailingZeros(rest);
      int length =
          RowWithId.open(
              kind,
              owner == Owner.RIGHT ? id(right, rightId, row) : id(left, leftId, row),
              owner == Owner.PAIR ? id(right, rightId, row) : RowWithId.NO_PARTNER,
              out.bytes());
      template.write(left, right, row, out.bytes());
      out.bytes().closeLength(length);
      out.endRow();
    }
  }

  private static long id(RowBatch rows, int cell, int row) {
    return Swar.word(rows.cellBytes(cell), Span.start(rows.cell(cell, row)));
  }

  @Override
  public void flush() throws IOException {
    out.flush();
  }
}
