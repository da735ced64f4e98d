package dev.joist.kernel.similar;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.kernel.stats.LikeStats;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SearchTest {
  private static final LikeRules NAME = rules("name");

  private static LikeRules rules(String... names) {
    return new LikeRules(List.of(names), Set.of(), 900, List.of(), Decisions.NONE);
  }

  private static List<List<String>> rows(List<String> names) {
    return names.stream().map(List::of).toList();
  }

  /** Returns each left row's outcome, scores and partner's values. */
  private static Map<List<String>, String> verdicts(
      List<List<String>> left, List<List<String>> right, LikeRules rules, long maxBytes)
      throws IOException {
    List<Verdict> verdicts = new ListedValues(left, right, rules).verdicts(maxBytes);
    Map<List<String>, String> described = new HashMap<>();
    for (int row = 0; row < left.size(); row++) {
      Verdict verdict = verdicts.get(row);
      described.put(
          left.get(row),
          verdict.outcome()
              + " "
              + verdict.best().score()
              + " "
              + verdict.next().score()
              + " "
              + (verdict.best().exists() ? right.get(verdict.best().number()) : "")
              + verdict.reason());
    }
    return described;
  }

  private static <T> List<T> shuffled(List<T> rows) {
    List<T> copy = new ArrayList<>(rows);
    Collections.shuffle(copy, new Random(7));
    return copy;
  }

  @ParameterizedTest
  @CsvSource({"1, 600, 20000", "2, 600, 20000", "1, 21000, 3000000"})
  void shardsAndTheOrderOfRowsChangeNoVerdict(int columns, int rights, long shardBytes)
      throws IOException {
    MadeUpNames names = MadeUpNames.of(columns, false, rights, 0.6);
    Function<String, List<String>> cut =
        name -> columns == 1 ? List.of(name) : List.of(name.split(" ", 2));
    List<List<String>> left = names.left().stream().limit(150).map(cut).toList();
    List<List<String>> right = names.right().stream().map(cut).toList();
    LikeRules rules = columns == 1 ? NAME : rules("first", "rest");
    Map<List<String>, String> whole = verdicts(left, right, rules, Long.MAX_VALUE);
    assertTrue(whole.values().stream().anyMatch(verdict -> verdict.startsWith("SIMILAR")));
    assertEquals(whole, verdicts(shuffled(left), shuffled(right), rules, shardBytes));
  }

  @ParameterizedTest
  @CsvSource({"101, false, 0.7", "102, true, 0.7", "103, false, 0.0"})
  void madeUpNamesAreFoundAndFewAreJoinedWrongly(long seed, boolean people, double matched)
      throws IOException {
    MadeUpNames names = MadeUpNames.of(seed, people, 1_000, matched);
    List<Verdict> verdicts =
        new ListedValues(rows(names.left()), rows(names.right()), NAME).verdicts(Long.MAX_VALUE);
    int right = 0;
    int wrong = 0;
    for (int row = 0; row < verdicts.size(); row++) {
      if (verdicts.get(row).outcome().isMatch()) {
        boolean isTrue = verdicts.get(row).best().number() == names.partners().get(row);
        right += isTrue ? 1 : 0;
        wrong += isTrue ? 0 : 1;
      }
    }
    assertTrue(right >= 850 * matched && wrong <= 20, right + " right and " + wrong + " wrong");
  }

  private static Verdict verdict(String left, String right) throws IOException {
    return new ListedValues(
            rows(List.of(left)),
            rows(List.of(right, "Oriel Books", "Umber Ceramics", "Vantage Optics")),
            NAME)
        .verdicts(Long.MAX_VALUE)
        .get(0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      Müller & Söhne | MULLER AND SOHNE
      Wal-Mart | Walmart
      O’Neill Straße | ONEILL STRASSE
      ＡＣＭＥ　１２ | acme 12
      شَرِكَة الإتصالات ٣ | شركه الاتصالات 3
      ΟΔΟΣ Αθηνάς | οδός αθηνας
      """)
  void namesThatAreEqualOnceCleanedAreCertain(String left, String right) throws IOException {
    assertEquals(LikeStats.Outcome.EQUAL, verdict(left, right).outcome());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      Kestrel Logistcs | Kestrel Logistics Ltd
      Bakery Marlowe | Marlowe Bakery
      Acme Roofing Inc | Acme Roofing Corp
      Газпром нефть Восток | Газпромм нефть Восток
      مؤسسة الراجحي للمقاولات | مؤسسة الراجحي للمقاولت
      """)
  void aSlipIsAccepted(String left, String right) throws IOException {
    Verdict verdict = verdict(left, right);
    assertEquals(LikeStats.Outcome.SIMILAR, verdict.outcome(), verdict.reason());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      Depot 13 Storage | Depot 12 Storage | the numbers differ
      Unit 1 Block 2 | Unit 2 Block 1 | the numbers differ
      Lot 1 23 | Lot 12 3 | the numbers differ
      King Henry II Trust | King Henry III Trust | the numbers differ
      北京大学第三医院 | 北京大学第一医院 | the numbers differ
      Alphabet Class A | Alphabet Class C | the single letters differ
      Apollo Growth Fund II | Apollo Growth Fund | only one ends in that number
      Siemens Energy SA | Siemens Energy AG | the legal forms differ
      Fjord Paper North | Fjord Paper | one has a word that the other lacks
      Channel Five+ | Channel Five | one has a word that the other lacks
      东京商业银行 | 京东商业银行 | one has a word that the other lacks
      Joan Smith | John Smith | a short word has another letter
      """)
  void aLookalikeGoesToReview(String left, String right, String reason) throws IOException {
    Verdict verdict = verdict(left, right);
    assertEquals(LikeStats.Outcome.TO_REVIEW + reason, verdict.outcome() + verdict.reason());
  }

  @Test
  void longTextsAreEqualOnlyIfTheirEndsAreToo() throws IOException {
    String start = "lorem ipsum dolor ".repeat(20_000);
    assertEquals(LikeStats.Outcome.EQUAL, verdict(start + "one", start + "ONE").outcome());
    assertEquals(
        "it is too long to be compared whole", verdict(start + "one", start + "two").reason());
  }
}
