package dev.joist.reconcile;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.cli.Shell;
import dev.joist.example.Examples;
import java.io.IOException;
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
}
