package dev.joist.expr;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.expr.value.NumberValues;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.value.Decimals;
import dev.joist.kernel.value.Digits;
import java.math.BigDecimal;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Short numbers are read and written a word at a time. They must agree with {@link BigDecimal}. */
class ShortNumbersTest {
  @Test
  void plainTextIsReadAsItsValueAndNothingElseIs() {
    Random random = new Random(1);
    NumberValues values = new NumberValues();
    String marks = "0123456789012345678901234567890123456789....-/:é ";
    for (int round = 0; round < 100_000; round++) {
      StringBuilder text = new StringBuilder();
      for (int length = random.nextInt(11); length > 0; length--) {
        text.append(marks.charAt(random.nextInt(marks.length())));
      }
      byte[] bytes = (text + "1.234567").getBytes(UTF_8);
      boolean read = values.setPlain(0, bytes, 0, bytes.length - 8, '.');
      assertEquals(text.toString().matches("-?[0-9]+(\\.[0-9]+)?"), read, text.toString());
      if (read) {
        assertEquals(new BigDecimal(text.toString()), values.get(0));
      }
    }
  }

  @Test
  void aDecimalIsWrittenWithAllItsPlaces() {
    Random random = new Random(2);
    Bytes out = new Bytes();
    for (int round = 0; round < 100_000; round++) {
      long unscaled = random.nextLong() % Digits.powerOfTen(random.nextInt(10));
      int scale = random.nextInt(10);
      out.clear();
      Decimals.addText(unscaled, scale, out);
      assertEquals(
          BigDecimal.valueOf(unscaled, scale).toPlainString(), new String(out.toArray(), UTF_8));
    }
  }
}
