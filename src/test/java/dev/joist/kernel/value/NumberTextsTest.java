package dev.joist.kernel.value;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.row.RowBatch;
import java.math.BigDecimal;
import java.util.Random;
import org.junit.jupiter.api.Test;

class NumberTextsTest {
  @Test
  void aBatchHasTheTextsThatBigDecimalGives() {
    Random random = new Random(1);
    for (int scale = 0; scale <= 18; scale++) {
      ColumnVector numbers = new ColumnVector(0);
      ColumnVector texts = new ColumnVector(0);
      long[] values = new long[RowBatch.MAX_ROWS];
      Bytes stored = numbers.clear();
      for (int row = 0; row < values.length; row++) {
        long near = Digits.powerOfTen(random.nextInt(10)) + random.nextInt(3) - 1;
        long any = random.nextLong() >> random.nextInt(Long.SIZE);
        values[row] = row == 0 ? Long.MIN_VALUE : row % 2 == 0 ? any : row % 8 == 1 ? -near : near;
        stored.addLong(values[row]);
        numbers.set(row, stored.size() - Long.BYTES, stored.size());
      }
      numbers.setNulls(1L << 5);

      new NumberTexts(scale).apply(numbers, values.length, texts);

      assertEquals(1L << 5, texts.nulls());
      for (int row = 0; row < values.length; row++) {
        assertEquals(
            row == 5 ? "" : BigDecimal.valueOf(values[row], scale).toPlainString(),
            new String(
                texts.bytes(), texts.start(row), texts.end(row) - texts.start(row), US_ASCII));
      }
    }
  }
}
