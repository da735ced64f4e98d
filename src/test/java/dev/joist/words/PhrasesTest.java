package dev.joist.words;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PhrasesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "0|0 rows",
        "1|1 row",
        "999|999 rows",
        "1000|1,000 rows",
        "1000000000000|1,000,000,000,000 rows"
      })
  void countsHaveTheirThousandsMarkedAndTheirNounsAgree(long number, String text) {
    assertEquals(text, Phrases.count(number, "row"));
  }

  @ParameterizedTest
  @CsvSource({
    "0,0,0%",
    "0,5,0%",
    "1,1000000,<0.1%",
    "1,3,33.3%",
    "999999,1000000,>99.9%",
    "5,5,100%"
  })
  void aShareIsNeverRoundedToNoneOrAll(long part, long whole, String text) {
    assertEquals(text, Phrases.percent(part, whole));
  }

  @ParameterizedTest
  @CsvSource({
    "0,0 bytes",
    "1,1 byte",
    "1024,1 KiB",
    "1536,1.5 KiB",
    "16777216,16 MiB",
    "2251799813685248,2048 TiB"
  })
  void aSizeTakesTheLargestUnitThatItFills(long bytes, String text) {
    assertEquals(text, Phrases.size(bytes));
  }

  @Test
  void examplesAreTheFirstFewOrNothing() {
    assertEquals(", such as 1, 2", Phrases.suchAs(List.of(1, 2, 3), 2));
    assertEquals("", Phrases.suchAs(List.of(), 2));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "0000", "001B", "007F", "009B", "00A0", "00AD", "034F", "115F", "200B", "2028", "202E",
        "2800", "3000", "3164", "D800", "FE0F", "FEFF", "FFA0", "E0041", "E0100"
      })
  void aCharacterThatDrawsNothingIsSpelledOut(String hex) {
    assertEquals(
        "a<U+" + hex + ">", Phrases.visible("a" + Character.toString(Integer.parseInt(hex, 16))));
  }

  @Test
  void ordinaryTextOfAnyScriptStaysAsItIs() {
    String text = "Ærø 東京 हिन्दी שלום 😀";

    assertEquals("\"" + text + "\"", Phrases.quoted(text));
  }

  @Test
  void aQuotedTabDiffersFromABackslashAndT() {
    assertEquals("\"\\t\\r\\n\"", Phrases.quoted("\t\r\n"));
    assertEquals("\"\\\\t\\\"\"", Phrases.quoted("\\t\""));
  }

  @Test
  void aDecomposedLetterDiffersFromItsComposedForm() {
    assertEquals("\"e<U+0301>\"", Phrases.quoted("e\u0301"));
    assertEquals("\"é\"", Phrases.quoted("\u00E9"));
  }

  @Test
  void aLongQuoteIsCutBetweenCharacters() {
    assertEquals("\"" + "😀".repeat(60) + "\"...", Phrases.quoted("😀".repeat(61)));
  }

  @ParameterizedTest
  @CsvSource({"abc,3", "東京,4", "한글,4", "ｶﾅ,2", "Ａ,2", "😀,2", "e\u0301,1"})
  void widthCountsTerminalCells(String text, int cells) {
    assertEquals(cells, Phrases.width(text));
  }

  @Test
  void theNearestNameIsFewestEditsAwayInAnyCase() {
    assertEquals("CUSTOMER", Phrases.nearest("custmer", List.of("cost", "CUSTOMER", "cluster")));
    assertNull(Phrases.nearest("k", List.of()));
  }

  @Test
  void onlyANameThatIsNearIsSuggested() {
    List<String> names = List.of("--order-as", "--output", "--pad", "from", "customer_id", "k");
    Map.of(
            "--order-by",
            "--order-as",
            "--out",
            "--output",
            "form",
            "from",
            "Customer",
            "customer_id")
        .forEach((typed, meant) -> assertEquals(Optional.of(meant), Phrases.near(typed, names)));
    for (String typed : List.of("--group-by", "--sort", "id", "x", "kind")) {
      assertEquals(Optional.empty(), Phrases.near(typed, names));
    }
  }
}
