package dev.joist.kernel.key;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.joist.job.Normalization;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Row;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KeyPartTest {
  private static final String MISSING = "<missing>";
  private static final String EXPONENT = "([eE][+-]?\\d+)?";

  private static KeyPart part(@Nullable String pattern, boolean comma, Normalization... normalize) {
    return new KeyPart(
        Set.of(normalize),
        new KeyRule.Conventions("left", List.of(), pattern, comma, KeyRule.Suspects.ALL),
        null,
        null,
        null);
  }

  private static String key(KeyPart part, String value) {
    Bytes in = new Bytes();
    in.add(("<" + value + ">").getBytes(UTF_8));
    Bytes out = new Bytes();
    out.add('9');
    return part.write(in.array(), 1, in.size() - 1, out) != Row.MISSING
        ? new String(out.array(), 1, out.size() - 1, UTF_8)
        : MISSING;
  }

  private static String number(String value, boolean comma) {
    return key(part(null, comma, Normalization.NUMBER), value);
  }

  @Provide
  Arbitrary<List<String>> numerals() {
    return Arbitraries.of(
            "0",
            "0",
            "1",
            "1",
            "5",
            "000",
            "250",
            ".",
            ",",
            "-",
            "+",
            "e",
            "E",
            "e-",
            "0".repeat(19))
        .list()
        .ofMinSize(1)
        .ofMaxSize(5)
        .map(pieces -> String.join("", pieces))
        .filter(text -> !text.matches(".*[eE][+-]?\\d{10}.*"))
        .list()
        .ofSize(1000);
  }

  @Property(tries = 20, seed = "1")
  void numbersMatchExactlyWhenTheirBigDecimalsDoUnderEitherDecimalMark(
      @ForAll("numerals") List<String> texts) {
    Map<String, Object> meaningOfKey = new HashMap<>();
    Map<Object, String> keyOfMeaning = new HashMap<>();
    for (String text : texts) {
      for (boolean comma : List.of(false, true)) {
        Object meaning = meaning(text, comma);
        String key = number(text, comma);
        assertEquals(meaningOfKey.computeIfAbsent(key, first -> meaning), meaning, text);
        assertEquals(keyOfMeaning.computeIfAbsent(meaning, first -> key), key, text);
      }
    }
  }

  private static Object meaning(String text, boolean comma) {
    String grammar =
        comma
            ? "[+-]?((\\d+|[1-9]\\d{0,2}(\\.\\d{3})+)(,\\d*)?|,\\d+)"
            : "[+-]?(\\d+\\.?\\d*|\\.\\d+)";
    return text.matches(grammar + EXPONENT)
        ? new BigDecimal(comma ? text.replace(".", "").replace(',', '.') : text)
            .stripTrailingZeros()
        : text;
  }

  @Test
  void aHugeExponentIsComparedWithoutBeingExpanded() {
    assertEquals("1e999999999", number("1e999999999", false));
    assertEquals("1e999999999", number("10.0E+999999998", false));
    assertEquals("1e-999999999", number("0.1e-999999998", false));
  }

  @Test
  void anExponentTooLongToCountStaysText() {
    assertEquals("1e18446744073709551617", number("1e18446744073709551617", false));
  }

  @Test
  void numbersThatOneDoubleWouldHoldStayApart() {
    assertNotEquals(number("9007199254740993", false), number("9007199254740992", false));
  }

  @Property(tries = 1000, seed = "2")
  void aDateMatchesAsItsIsoFormExactlyIfTheCalendarHasIt(
      @ForAll @IntRange(min = 1890, max = 2110) int year,
      @ForAll @IntRange(max = 13) int month,
      @ForAll @IntRange(max = 32) int day) {
    String text = String.format(Locale.ROOT, "%02d/%02d/%d", day, month, year);
    boolean real = month >= 1 && month <= 12 && YearMonth.of(year, month).isValidDay(day);

    assertEquals(
        real ? LocalDate.of(year, month, day).toString() : text,
        key(part("dd/MM/yyyy", false), text));
  }

  @ParameterizedTest
  @CsvSource({
    "d.M.yyyy, 1.2.2024, 2024-02-01",
    "d-MMM-yy, 5-JAN-24, 2024-01-05",
    "MM/dd/yyyy, 9/1/2026, 2026-09-01",
    "dd.MM.yyyy HH:mm, 1.3.2024 9:05, 2024-03-01",
    "dd-MMM-yy, 01-SEP-69, 1969-09-01",
    "ddMMyy, 311268, 2068-12-31",
    "yyyyMMdd, 2024111, 2024111",
    "yyyyMMdd, 20240229, 2024-02-29",
    "uuuu-DDD, 2024-060, 2024-02-29",
    "dd/MM/yyyy HH:mm, 31/01/2024 23:59, 2024-01-31",
    "dd/MM/yyyy, 29/02/1900, 29/02/1900",
    "dd/MM/yyyy, 31/01/24, 31/01/24",
    "dd/MM/yyyy, 31/01/2024x, 31/01/2024x"
  })
  void aPatternTurnsOnlyWholeDatesOfItsFormIntoIso(String pattern, String text, String expected) {
    Dates.check(pattern);

    assertEquals(expected, key(part(pattern, false), text));
  }

  @ParameterizedTest
  @ValueSource(strings = {"dd/mm/yyyy", "DD/MM/yyyy", "dd/MM/YYYY", "MM/yyyy", "%d/%m/%Y"})
  void aPatternThatGivesNoCalendarDateIsRefused(String pattern) {
    assertThrows(IllegalArgumentException.class, () -> Dates.check(pattern));
  }

  @Test
  void trimTakesExactlyUnicodesWhiteSpaceFromBothEnds() {
    KeyPart trim = part(null, false, Normalization.TRIM);
    KeyPart plain = part(null, false);
    Pattern space = Pattern.compile("\\p{IsWhite_Space}");
    for (int point = 0; point < 0x11000; point++) {
      String edge = Character.toString(point);
      if (Character.getType(point) != Character.SURROGATE) {
        boolean isSpace = space.matcher(edge).matches();
        String value = edge + "a b" + edge;
        assertEquals(isSpace ? "a b" : value, key(trim, value));
        assertEquals(isSpace ? MISSING : edge, key(plain, edge));
      }
    }
  }

  @Provide
  Arbitrary<String> words() {
    return Arbitraries.strings()
        .withChars("aAzZ@[`{sSeEiIıİßẞςσΣé\u0301\u212A")
        .ofMinLength(1)
        .ofMaxLength(20);
  }

  @Property(tries = 1000, seed = "3")
  void caseIsFoldedAfterComposingAsTheJdkDoesIt(@ForAll("words") String word) {
    String composed = Normalizer.normalize(word, Normalizer.Form.NFC);

    assertEquals(composed, key(part(null, false, Normalization.UNICODE), word));
    assertEquals(
        composed.toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT).replace("ß", "ss"),
        key(part(null, false, Normalization.UNICODE, Normalization.CASE), word));
  }
}
