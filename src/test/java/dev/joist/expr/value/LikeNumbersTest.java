package dev.joist.expr.value;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.math.BigDecimal;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LikeNumbersTest {

  private static String number(Random random, int scale, char mark) {
    String digits = "%09d".formatted(random.nextInt(1_000_000_000)).substring(random.nextInt(9));
    StringBuilder text = new StringBuilder(digits);
    if (scale > 0 && scale <= digits.length()) {
      text.insert(digits.length() - scale, mark);
    }
    if (random.nextInt(8) == 0) {
      text.setCharAt(random.nextInt(text.length()), ".,-/:5 é".charAt(random.nextInt(8)));
    }
    return text.toString();
  }

  @Test
  void whatItReadsIsAPlainNumberOfThatValue() {
    Random random = new Random(1);
    int read = 0;
    for (int round = 0; round < 2_000; round++) {
      char mark = random.nextBoolean() ? '.' : ',';
      int scale = random.nextInt(8);
      List<String> column = Stream.generate(() -> number(random, scale, mark)).limit(64).toList();
      byte[] bytes = String.join("", column).getBytes(UTF_8);
      TextValues texts = new TextValues();
      for (int row = 0, at = 0; row < 64; at = texts.end(row++)) {
        texts.set(row, bytes, at, at + column.get(row).getBytes(UTF_8).length, 0);
      }
      long rows = random.nextLong() | random.nextLong();
      NumberValues numbers = new NumberValues();
      for (long rest = rows & ~LikeNumbers.read(texts, rows, mark, numbers);
          rest != 0;
          rest &= rest - 1, read++) {
        String text = column.get(Long.numberOfTrailingZeros(rest));
        assertTrue(text.matches("[0-9]+([" + mark + "][0-9]+)?"), text);
        assertEquals(
            new BigDecimal(text.replace(mark, '.')), numbers.get(Long.numberOfTrailingZeros(rest)));
      }
    }
    assertTrue(read > 5_000, read + " read");
  }
}
