package dev.joist.expr;

import dev.joist.cli.Shell;
import dev.joist.example.Examples;
import java.io.IOException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("runners")
class EveryRunnerExpressionsTest extends Examples {
  @ParameterizedTest
  @ValueSource(strings = {"broadcast", "shuffle"})
  void inputsPairsAndTheResultAreComputed(String strategy) throws IOException {
    Shell.Result result =
        shell.join(
            "currency,debit,credit\nUSD,1.50,12\nJPY,0,300\nJPY,0,0\nGBP,2,1\n",
            "least,USD,JPY,GBP\n0,1.25,150,0.8\n100,,120,\n",
            "--on currency --right-unpivot USD..=currency,rate --right-type rate=decimal(9,2)"
                + " --left-add net=credit-debit --left-filter net<>0 --and net>=right.least"
                + " --add eur=net/rate --select currency,rate,eur --split-size 16 --strategy "
                + strategy);
    assertLinesInAnyOrder(
        "currency,rate,eur\nUSD,1.25,8.4\nJPY,150.00,2\nJPY,120.00,2.5\nGBP,,", result);
    assertSays("1 found the key but no row for which that holds", result);
  }

  @Test
  void aDiffReadsTextAsTheOtherSidesType() throws IOException {
    Shell.Result result =
        shell
            .write("old.csv", "k,paid,n\n1,t,2.0\n2,no,07\n")
            .write(
                "new.jsonl", "{\"k\":1,\"paid\":true,\"n\":2}\n{\"k\":2,\"paid\":false,\"n\":7}\n")
            .run("diff ~/old.csv ~/new.jsonl --on k --strategy shuffle");
    assertOutput("change,k,column,old,new\nchanged,2,n,07,7\n", result);
  }

  @Test
  void anInstantHasOneDayWhereverItIsComputed() throws IOException {
    assertOutput(
        "written,early,late\n1,2,2\n",
        shell.join(
            "k,t\n1,2026-03-01T23:30:00-05:00\n",
            NAMES,
            "--on k --left-add i=t::instant --add written=day(t) --add early=day(i) --add late=day(t::instant) --select written,early,late"));
  }

  @Test
  void aResultIsComputedAlthoughNothingMatches() throws IOException {
    assertOutput("k,name,x\n7,,14\n", shell.join("k\n7\n", "k,name\n", "--on k --add x=k*2"));
    assertOutput("k,name,x\n7,,14\n", shell.join("k\n7\n", NAMES, "--on k --add x=k*2"));
  }
}
