package dev.joist.order;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.cli.Shell;
import dev.joist.example.Examples;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OverlapTest extends Examples {
  private static final String LEFT = "s,e,a\n1,5,p\n5,5,q\n20,,r\n";
  private static final String RIGHT = "f,t,b\n0,1,x\n5,9,y\n99,100,z\n";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      s..e=f..t   | p,x p,y q,y r,z
      s..<e=f..t  | p,x q, r,z
      s..e=f..<t  | p,y q,y r,z
      s..<e=f..<t | p, q, r,z
      """)
  void eachSideSaysWhetherItHasItsEnd(String condition, String rows) throws IOException {
    assertOutput(
        "a,b\n" + rows.replace(' ', '\n') + "\n",
        shell.join(LEFT, RIGHT, "--select a,b --overlap " + condition));
  }

  @Test
  void aDateAtAnIncludedEndStandsForItsWholeDay() throws IOException {
    assertOutput(
        "a,b\nleave,late\n",
        shell.join(
            "s,e,a\n2026-03-01,2026-03-02,leave\n",
            "f,t,b\n2026-03-02 22:00,2026-03-03 06:00,late\n2026-03-03 00:00,2026-03-03 08:00,early\n",
            "--overlap s..e=f..t --select a,b"));
  }

  @Test
  void networksOverlapToo() throws IOException {
    assertOutput(
        "a,b\n10.0.0.0/8,10.1.0.0/16\n",
        shell.join("a\n10.0.0.0/8\n", "b\n10.1.0.0/16\n11.0.0.0/8\n", "--overlap a=b"));
  }

  @Test
  void aRangeThatEndsBeforeItStartsIsABadRowOnEitherSide() throws IOException {
    Shell.Result result = shell.join(LEFT, RIGHT + "7,3,w\n", "--overlap s..e=f..t");

    assertEquals(3, result.exit());
    assertSays(
        "r.csv, line 5: the range ends at \"3\" in column \"t\", before it starts at \"7\"",
        result);
    assertEquals(3, shell.join(LEFT + "2,1,w\n", RIGHT, "--overlap s..e=f..t").exit());
    assertEquals(0, shell.join(LEFT, RIGHT + "7,3,w\n", "--between s=f..t").exit());
  }

  @Test
  void aValueInARangeIsLeftToBetween() throws IOException {
    assertSays(
        "For a value in a range, use --between", shell.join(LEFT, RIGHT, "--overlap s=f..t"));
  }

  @Test
  void aCheckCountsMorePairsThanItCouldMake() throws IOException {
    shell
        .write("l.csv", "s,e\n" + "1,5\n".repeat(100_000))
        .write("r.csv", "f,t\n" + "4,9\n".repeat(100_000));

    assertThat(
        shell.run("check ~/l.csv ~/r.csv --overlap s..e=f..t").out(),
        containsString("10,000,000,000 rows would be written"));
  }
}
