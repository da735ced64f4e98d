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
        "1.5E+3|1500",
        "\u20131.00|-1.00",
        "-355.91 PLN|-355.91",
        "USD1,200.50|1200.50",
        "CHF-5.00|-5.00",
        "(R$ 5)|-5",
        "$5 CAD|5",
        "USD $5|5",
        "Rs.500|500",
        "$.50|0.50",
        "€.50|0.50",
        "5 kr.|5",
        "Fr. 5.\u2013|5",
        "$-|0",
        "$   -|0",
        "- zł|0"
      })
  void amountsAreReadAsStatementsWriteThem(String text, String expected) {
    assertEquals(expected, plain(text, false));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "2.989,26 €|2989.26",
        "49,00-|-49.00",
        "1 234,5|1234.5",
        "1.5|none",
        "kr 100,-|100",
        "-100,- Kč|-100",
        "kr. 1.000,50|1000.50",
        "R$ 1.234,56|1234.56",
        "1,234.5|none"
      })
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
        "ABC123",
        "5 kgs",
        "5K",
        "USD.50",
        "€5 USD",
        "$",
        "$--",
        "(5))",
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

  private static int currency(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    return Amounts.addPlainKey(bytes, 0, bytes.length, false, new Bytes());
  }

  @ParameterizedTest
  @ValueSource(strings = {"ALL-5", "TOP10", "R2", "PHP7.4", "12AMD", "ALL-"})
  void aKeyThatOnlyBeginsLikeACurrencyIsAnId(String key) {
    assertEquals(Amounts.NOT_AN_AMOUNT, currency(key));
  }

  @ParameterizedTest
  @CsvSource({"ALL 5,ALL", "USD5.00,USD", "5zł,zł", "R$5,R$", "$5 CAD,CAD", "¢5,¢"})
  void aCurrencyIsNamedAsItIsWritten(String key, String expected) {
    assertEquals(expected, Currencies.text(currency(key)));
  }

  @ParameterizedTest
  @CsvSource({
    "€5,5 EUR,true",
    "5 kr,SEK 5,true",
    "$5,US$5,true",
    "5,5 PLN,true",
    "$5,€5,false",
    "$5,R$5,false",
    "5 SEK,5 NOK,false",
    "$5 CAD,5 USD,false",
    "¢5,$5,false"
  })
  void aSignAgreesWithItsCodes(String one, String other, boolean expected) {
    assertEquals(expected, Currencies.agree(currency(one), currency(other)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "40.00 DR|true",
        "Cr. $5|true",
        "1.200,50CR|true",
        "5 (Dr)|true",
        "Dr No|false",
        "5 CRC|false"
      })
  void debitMarksAreToldFromOtherText(String text, boolean expected) {
    byte[] bytes = text.getBytes(UTF_8);
    assertEquals(expected, Amounts.hasDebitMark(bytes, 0, bytes.length));
  }
}
