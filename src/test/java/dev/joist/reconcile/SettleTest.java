package dev.joist.reconcile;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.not;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.joist.cli.Shell;
import dev.joist.example.Examples;
import java.io.IOException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class SettleTest extends Examples {
  private static final String BANK =
      "memo,paid\nINV-4,1\nINV-3,4\nINV-1 INV-2 INV-1,30\nINV-3 rest,6.00\nthanks,2\n";
  private static final String INVOICES =
      "inv,total\nINV-1,10\nINV-2,20\nINV-3,10\nINV-4,9\nINV-5,5\n";
  private static final String LINKED = "--on memo=inv --left-extract-all memo=INV-\\d+ ";

  @Test
  void groupsAreNumberedByTheirFirstLeftRowsAndEveryCentHasOnePlace() throws IOException {
    assertOutput(
        "paid,inv,group\n1,,\n4,INV-3,1\n30,INV-1,2\n30,INV-2,2\n6.00,INV-3,1\n2,,\n",
        shell.join(
            BANK,
            INVOICES,
            LINKED
                + "--settle paid=total --sum paid=total --select paid,inv,group --report ~/r.json"));
    JsonNode join = new ObjectMapper().readTree(shell.read("r.json")).at("/joins/0");
    assertEquals(
        "{\"matched\":\"40.00\",\"unmatched\":\"3.00\",\"unbalanced\":\"1.00\",\"ambiguous\":\"0.00\",\"open\":\"2.00\"}",
        join.at("/left/sums/paid").toString());
    assertEquals(
        "[{\"left_keys\":[\"INV-4\"],\"right_keys\":[\"INV-4\"],\"left_total\":\"1\",\"right_total\":\"9\",\"left_over\":\"-8\"}]",
        join.get("unbalanced_groups").toString());
    assertEquals(1, join.at("/left/missing_key").asInt());
  }

  @Test
  void anExpressionSeesTheNumberOfAGroup() throws IOException {
    assertOutput(
        "inv,next\nINV-1,3\nINV-2,3\n",
        shell.join(
            BANK,
            INVOICES,
            LINKED + "--settle paid=total --filter group=2 --add next=group+1 --select inv,next"));
  }

  @Test
  void aRowWithSeveralKeysCanBeAddedUpOrTakeItsBest() throws IOException {
    assertOutput(
        "paid,due\n1,9\n4,10\n30,30\n6.00,10\n2,\n",
        shell.join(BANK, INVOICES, LINKED + "--aggregate due=sum(total) --select paid,due"));
    assertOutput(
        "inv\nINV-4\nINV-3\nINV-2\nINV-3\n",
        shell.join(BANK, INVOICES, LINKED + "--how inner --select inv --prefer", "total desc"));
  }

  @Test
  void rowsThatShareTwoKeysAreOnePair() throws IOException {
    assertOutput(
        "a,b\np,x\n",
        shell.join(
            "k,a\nT1 t2,p\n",
            "k,b\nt1 T2 t3,x\n",
            "--on k --extract-all k=(?i)t\\d --normalize case --select a,b"));
  }

  @Test
  void aGroupOfTwoCurrenciesOrTooManyPairsEndsTheRun() throws IOException {
    assertSays(
        "--settle would add up € and $ in the group that has the key \"a\"",
        shell.join("k,v\na,€5\na,$5\n", "k,v\na,10\n", "--on k --settle v"));
    String rows = "k,v\n" + "n/a,1\n".repeat(20_000);
    assertSays(
        "The group that has the key \"n/a\" links more than the limit of 10,000,000 pairs",
        shell.join(rows, rows, "--on k --settle v"));
  }

  @Test
  void aSetIsTakenOnlyIfItIsTheOnlyOneAndNoChance() throws IOException {
    Shell.Result result =
        shell.join(
            "k,v\nsure,102.57\nround,300.00\ntaxed,275.20\ntwice,100.03\nequal,71.31\nsplit,7.13\nsplit,40.21\n",
            "k,w\nsure,82.19\nsure,311.07\nsure,20.38\nround,100.00\nround,200.00\ntaxed,91.73\ntaxed,183.47\ntwice,60.02\ntwice,40.01\ntwice,13.47\ntwice,86.56\nequal,71.31\nequal,30.14\nequal,41.17\nsplit,47.34\n",
            "--on k --combine v=w --how inner");
    assertOutput(
        "k,v,w,group\nsure,102.57,82.19,1\nsure,102.57,20.38,1\nsplit,7.13,47.34,2\nsplit,40.21,47.34,2\n",
        result);
    assertSays("Ambiguous: 4 rows of left and 10 rows of right", result);
    assertSays(
        "1 row of left stayed unmatched, although a single candidate has the same amount", result);
  }

  @Test
  void aRowWithTooManyCandidatesIsCountedAndCostsLittle() throws IOException {
    String rows = "k,v\n" + "a,1.37\n".repeat(30_000);
    assertSays(
        "Not searched: 30,000 rows of left and 30,000 rows of right had too many candidates",
        shell.join(rows, rows, "--on k --combine v --how inner"));
  }

  @Test
  void theSummaryLeadsToSeveralReferencesAndToTheSign() throws IOException {
    assertSays(
        "use --left-extract-all 'memo=INV-\\d+', and --settle in place of --pair",
        shell.join(BANK, INVOICES, "--on memo=inv --pair"));
    String advice = "--left-add 'v = -v'";
    assertSays(
        advice, shell.join("v\n-5.10\n-7\n", "w\n5.1\n7\n", "--on v=w --normalize amount --pair"));
    assertSays(advice, shell.join("k,v\na,-5\na,-7\n", "k,w\na,12\n", "--on k --settle v=w"));
    Shell.Result followed = shell.run("join ~/l.csv ~/r.csv --on k --settle v=w --left-add v=-v");
    assertOutput("k,v,w,group\na,5,12,1\na,7,12,1\n", followed);
    assertThat(followed.err(), not(containsString("warning")));
  }

  @Test
  void optionsThatContradictGroupsAreRefused() throws IOException {
    assertSays(
        "whose candidates --on or --near must limit",
        shell.join(BANK, INVOICES, "--combine paid=total --and paid>0"));
    assertSays(
        "which gives a row several keys, and --pair",
        shell.join(BANK, INVOICES, LINKED + "--pair"));
    assertSays(
        "is not of the form NAME or LEFT=RIGHT",
        shell.join(BANK, INVOICES, LINKED + "--settle paid=total:-1"));
    assertSays(
        "has --max-parts, which is for --combine",
        shell.join(BANK, INVOICES, LINKED + "--max-parts 3"));
  }
}
