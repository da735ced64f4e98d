package dev.joist.kernel.value;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.greaterThan;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.type.ColumnType;
import dev.joist.kernel.type.ColumnType.Simple;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The loops over bytes, against Java's and Jackson's own ways. */
class ValuesTest {
  private final Random random = new Random(13);

  private static String text(ColumnType type, long bits, int length) {
    Bytes value = new Bytes();
    value.addFirstBytes(bits, length);
    return text(type, value);
  }

  private static String text(ColumnType type, Bytes value) {
    Bytes out = new Bytes();
    Texts.of(type).apply(value.array(), 0, value.size(), out);
    return new String(out.toArray(), UTF_8);
  }

  @Test
  void integersDecimalsAndTimesAreWrittenAsJavaWritesThem() {
    for (int i = 0; i < 50_000; i++) {
      long value = i == 0 ? Long.MIN_VALUE : random.nextLong() >> random.nextInt(64);
      int scale = random.nextInt(19);
      assertEquals(Long.toString(value), text(new ColumnType.Int(64, true), value, 8));
      assertEquals(Long.toUnsignedString(value), text(new ColumnType.Int(64, false), value, 8));
      assertEquals(
          BigDecimal.valueOf(value, scale).toPlainString(),
          text(new ColumnType.Decimal(18, scale), value, 8));
      // The limits of their numbers are infinite times.
      if (value == Long.MIN_VALUE || Math.abs((long) (int) value) >= Integer.MAX_VALUE) {
        continue;
      }
      assertEquals(LocalDate.ofEpochDay((int) value).toString(), text(Simple.DATE, value, 4));
      assertEquals(
          Instant.ofEpochSecond(0, value).toString(),
          text(new ColumnType.Timestamp(9, true), value, 8));
      assertEquals(
          Instant.ofEpochMilli(value).toString(),
          text(new ColumnType.Timestamp(3, true), value, 8));
    }
  }

  @Test
  void aFloatsTextReadsBackAndNoShorterOneDoes() {
    for (int i = 0; i < 20_000; i++) {
      double value =
          i % 2 == 0
              ? Double.longBitsToDouble(random.nextLong() >> random.nextInt(2) * random.nextInt(64))
              : random.nextInt() / Math.pow(10, random.nextInt(9));
      if (Double.isFinite(value) && value != 0) {
        String text = text(new ColumnType.Floating(64), Double.doubleToLongBits(value), 8);
        int digits = new BigDecimal(text).stripTrailingZeros().precision();
        assertEquals(value, Double.parseDouble(text));
        assertTrue(
            digits == 1
                || new BigDecimal(value).round(new MathContext(digits - 1)).doubleValue() != value,
            text);
        assertEquals(Math.abs(value) < 1e-6 || Math.abs(value) >= 1e21, text.contains("e"), text);
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "0x2E66, 0.1",
    "0xC000, -2",
    "0x7BFF, 65500",
    "0x0001, 6e-8",
    "0x8000, -0",
    "0x7E00, NaN"
  })
  void soDoesThatOfAHalfFloat(int bits, String text) {
    assertEquals(text, text(new ColumnType.Floating(16), bits, 2));
  }

  @ParameterizedTest
  @CsvSource({
    "5373484, 10800000000001, 9999-12-31T03:00:00.000000001",
    "1721426, 0, 0001-01-01T00:00:00",
    "-105862232, -32509551616000, +290000-12-30T23:00:00"
  })
  void int96DoesNotOverflow(int julianDay, long nanos, String text) {
    Bytes value = new Bytes();
    value.addLong(nanos);
    value.addInt(julianDay);

    assertEquals(text, text(Simple.INT96, value));
  }

  @Test
  void theScannerAcceptsJustWhatJacksonDoes() throws IOException {
    String sound =
        "{\"a\":[1,-0.5e+10,true,false,null,{}],\"é\\n\\u00e9\":{\"b\":[[],\"a long string value\"]}} ";
    String marks = "{}[]\",:\\ .-+eE01tu\t\u0001";
    int valid = 0;
    for (int i = 0; i < 20_000; i++) {
      int at = random.nextInt(sound.length());
      String text =
          sound.substring(0, at)
              + (i % 3 == 0 ? "" : marks.charAt(random.nextInt(marks.length())))
              + sound.substring(at + random.nextInt(2));
      Bytes bytes = new Bytes();
      bytes.add(text.getBytes(UTF_8));
      int end =
          new JsonScanner()
              .skipValue(
                  bytes.array(),
                  JsonScanner.skipSpaces(bytes.array(), 0, bytes.size()),
                  bytes.size());
      boolean accepted =
          end != JsonScanner.MALFORMED
              && JsonScanner.skipSpaces(bytes.array(), end, bytes.size()) == bytes.size();

      assertEquals(isValid(text), accepted, text);
      valid += accepted ? 1 : 0;
    }
    assertThat(valid, greaterThan(2_000));
  }

  private static boolean isValid(String text) {
    try (JsonParser parser = new JsonFactory().createParser(text)) {
      parser.nextToken();
      return parser.skipChildren().nextToken() == null;
    } catch (IOException malformed) {
      return false;
    }
  }
}
