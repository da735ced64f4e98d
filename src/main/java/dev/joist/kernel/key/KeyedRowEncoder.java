package dev.joist.kernel.key;

import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.CellEncoder;
import dev.joist.kernel.row.Fields;
import dev.joist.kernel.row.Row;
import java.util.BitSet;

/** Encodes a row's key and cells. */
final class KeyedRowEncoder implements RowEncoder {
  private final KeyEncoder key;
  private final boolean dropMissing;
  private final BitSet compared = new BitSet();
  private final CellEncoder[] encoders;
  private final int[][] columns;

  KeyedRowEncoder(RowLayout layout) {
    key = new KeyEncoder(layout.key());
    dropMissing = layout.dropMissing();
    layout.comparedCells().forEach(compared::set);
    encoders = layout.cells().stream().map(RowLayout.Cell::encoder).toArray(CellEncoder[]::new);
    columns =
        layout.cells().stream()
            .map(cell -> cell.columns().stream().mapToInt(Integer::intValue).toArray())
            .toArray(int[][]::new);
  }

  @Override
  public boolean encode(Fields fields, Bytes out) {
    int start = out.size();
    key.writeHead(fields, out);
    for (int cell = 0; cell < encoders.length; cell++) {
      int length = out.openLength();
      encoders[cell].write(fields, columns[cell], out);
      if (out.size() == length + 1 && compared.get(cell)) {
        out.array()[start] |= Row.MISSING;
      }
      out.closeLength(length);
    }
    if (dropMissing && (out.array()[start] & Row.MISSING) != 0) {
      out.truncate(start);
      return false;
    }
    return true;
  }
}
