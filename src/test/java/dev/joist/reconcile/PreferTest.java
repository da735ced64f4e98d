package dev.joist.reconcile;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.cli.Shell;
import dev.joist.example.Examples;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PreferTest extends Examples {
  private Shell.Result best(String right, String order, String options) throws IOException {
    return shell.join("k\n1\n", right, ("--on k --select b " + options).strip(), "--prefer", order);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      v                  |                 | nine
      v desc             |                 | ten
      v desc             | --order-as text | nine
      v desc nulls first |                 | none
      v is null desc, b  |                 | none
      """)
  void textIsOrderedByWhatItSpellsAndNullsComeLast(String order, String options, String chosen)
      throws IOException {
    assertOutput(
        "b\n" + chosen + "\n",
        best("k,v,b\n1,,none\n1,9,nine\n1,10,ten\n", order, Objects.toString(options, "")));
  }

  @Test
  void aTieFailsOnlyAtTheTopOfAKeyThatIsMatched() throws IOException {
    String right = "k,v,b\n1,1,x\n1,1.0,y\n1,2,z\n2,5,p\n2,5,q\n";

    assertOutput("b\nz\n", best(right, "v desc", ""));
    assertEquals(4, best(right, "v", "").exit());
    assertOutput("b\nx\n", best(right, "v", "--first-match"));
  }

  @Test
  void withAsOfItChoosesAmongTheRowsOfTheNearestValue() throws IOException {
    assertOutput(
        "b\ncorrected\n",
        shell.join(
            "t\n7\n",
            "since,v,b\n1,9,old\n5,2,corrected\n5,1,first\n",
            "--as-of t>=since --select b",
            "--prefer",
            "v desc"));
  }

  @Test
  void timesWithAndWithoutAZoneNeedOne() throws IOException {
    String right = "k,v,b\n1,2026-03-01T10:30:00,local\n1,2026-03-01T10:00:00Z,utc\n";

    assertEquals(3, best(right, "v desc", "").exit());
    assertOutput("b\nutc\n", best(right, "v desc", "--time-zone Europe/Paris"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
    9,50     | 10,25    | is a number only with a decimal comma
    9,50 €   | 10,25 €  | is a number only with a decimal comma
    12/31/25 | 1/15/26  | is a date that needs a pattern
    31.12.25 | 15.01.26 | is a date that needs a pattern
    9-Mar-26 | 1-Apr-26 | is a date that needs a pattern
    9%       | 10%      | cannot put in order
    9:30 AM  | 1:15 PM  | cannot put in order
    Jan-26   | Feb-26   | cannot put in order
    9/2026   | 10/2026  | cannot put in order
    """)
  void aNumberOrATimeThatIsNotReadIsNotOrderedAsText(String lower, String higher, String reason)
      throws IOException {
    String right = "k;v;w;b\n1;%1$s;%2$s;low\n1;%2$s;%1$s;high\n".formatted(lower, higher);
    for (String asked : List.of("--prefer v", "--aggregate top=max(v)", "--and v<w")) {
      Shell.Result result = shell.join("k\n1\n", right, "--on k " + asked);

      assertEquals(3, result.exit(), asked);
      assertSays(reason, result);
    }
    assertEquals(0, best(right, "v", "--order-as text").exit());
  }

  @ParameterizedTest
  @CsvSource({
    "0/9FFFFFF,0/10000000",
    "9/FF000000,10/10000",
    "9:30,10:15",
    "1.2.10,1.3.11",
    "1a,2b",
    "2026-09,2026-10"
  })
  void positionsInALogAndShortTimesAndCodesHaveAnOrder(String lower, String higher)
      throws IOException {
    assertOutput(
        "b\nhigh\n", best("k,v,b\n1,%s,low\n1,%s,high\n".formatted(lower, higher), "v desc", ""));
  }
}
