package dev.joist.kernel.key;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.kernel.row.Bytes;
import java.math.BigDecimal;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AmountsTest {
  private static String plain(String text, boolean decimalComma) {
    byte[] bytes = text.getBytes(UTF_8);
    Bytes out = new Bytes();
    boolean read =
        Amounts.addPlain(bytes, 0, bytes.length, decimalComma, out) != Amounts.NOT_AN_AMOUNT;
    assertEquals(read, out.size() > 0);
    return read ? new BigDecimal(new String(out.toArray(), UTF_8)).toPlainString() : "none";
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "2,989.26|2989.26",
        "$1,234,567|1234567",
        "(49.00)|-49.00",
        "($ 49)|-49",
        "$(49)|-49",
        "49.00-|-49.00",
        "-€5|-5",
        "\u22125|-5",
        "+.5|0.5",
        "5.|5",
        "1'234.50|1234.50",
        "1\u202f234\u202f567|1234567",
        "12,34,567|1234567",
        "1.5E+3|1500"
      })
  void amountsAreReadAsStatementsWriteThem(String text, String expected) {
    assertEquals(expected, plain(text, false));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"2.989,26 €|2989.26", "49,00-|-49.00", "1 234,5|1234.5", "1.5|none", "1,234.5|none"})
  void aDecimalCommaChangesTheMarks(String text, String expected) {
    assertEquals(expected, plain(text, true));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1,5",
        "0,123",
        "1,23",
        "1,2345",
        "1234,567",
        "1,234 567",
        "1,234,56,789",
        "5 CR",
        "(5",
        "(-5)",
        "-5-",
        "$5€",
        "5%",
        ".",
        "-",
        "1e",
        "1e9999",
        "1.2.3",
        "2024-01-31",
        ",5"
      })
  void whatCouldBeMisreadIsNoAmount(String text) {
    assertEquals("none", plain(text, false));
  }
}
