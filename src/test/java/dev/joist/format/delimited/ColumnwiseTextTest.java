package dev.joist.format.delimited;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.joist.job.Output;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.CellEncoder;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.Span;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ColumnwiseTextTest {
  private static final String CHARACTERS = "abcdefghijklmnop \t,;\"\r\né";

  @Test
  void aBatchIsWrittenAsItsRowsAre() {
    Random random = new Random(3);
    for (int round = 0; round < 500; round++) {
      int rows = 1 + random.nextInt(RowBatch.MAX_ROWS);
      ColumnVector[] columns = new ColumnVector[1 + random.nextInt(5)];
      Arrays.setAll(columns, column -> column(rows, random));
      CellEncoder encoder =
          new DelimitedCellEncoder(List.of(",", ";", "\t").get(round % 3), Output.to("-"), 9);
      Bytes batch = new Bytes();
      long[] spans = new long[rows];
      encoder.write(columns, rows, batch, spans);
      for (int row = 0; row < rows; row++) {
        Bytes alone = new Bytes();
        encoder.write(columns, row, alone);
        assertArrayEquals(
            alone.toArray(),
            Arrays.copyOfRange(batch.array(), Span.start(spans[row]), Span.end(spans[row])));
      }
    }
  }

  private static ColumnVector column(int rows, Random random) {
    ColumnVector column = new ColumnVector(0);
    Bytes values = column.clear();
    int longest = random.nextInt(72);
    String characters =
        random.nextInt(8) == 0 ? "\"" : CHARACTERS.substring(0, 16 + random.nextInt(9));
    for (int row = 0; row < rows; row++) {
      int start = values.size();
      for (int left = random.nextInt(longest + 1); left > 0; left--) {
        values.add(
            String.valueOf(characters.charAt(random.nextInt(characters.length()))).getBytes(UTF_8));
      }
      column.set(row, start, values.size());
    }
    column.setNulls(random.nextLong() & random.nextLong() & random.nextLong());
    return column;
  }
}
