package dev.joist.kernel.pass;

import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.RowBuffer;
import dev.joist.kernel.row.RowTarget;
import dev.joist.kernel.row.RowTemplate;
import java.io.IOException;

/** Writes each row as its matcher had it, for the next pass. It needs no template. */
public record WholeRowWriter(RowBuffer out) implements RowTarget {
  @Override
  public void write(RowTemplate template, Row left, Row right, Owner owner, Row own)
      throws IOException {
    own.write(out.bytes());
    out.endRow();
  }

  @Override
  public void write(RowTemplate template, RowBatch left, RowBatch right, long rows, Owner owner)
      throws IOException {
    for (long rest = rows; rest != 0; rest &= rest - 1) {
      (owner == Owner.RIGHT ? right : left).write(Long.numberOfTrailingZeros(rest), out.bytes());
      out.endRow();
    }
  }

  @Override
  public void flush() throws IOException {
    out.flush();
  }
}
