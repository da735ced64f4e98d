package dev.joist.reconcile;

import dev.joist.cli.Shell;
import dev.joist.example.Examples;
import java.io.IOException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("runners")
@Tag("slow")
class EveryRunnerReductionsTest extends Examples {
  private static final String SHUFFLED = " --strategy shuffle --split-size 8";

  @ParameterizedTest
  @ValueSource(strings = {"", SHUFFLED})
  void totalsOfSeveralTasksAreMergedInTheOrderOfTheFile(String strategy) throws IOException {
    Shell.Result result =
        shell.join(
            "k\na\nb\n",
            "k,w\na,2.5\nc,9\na,10\na,2.5\n",
            "--on k" + strategy,
            "--aggregate",
            "s = sum(w)",
            "--aggregate",
            "n = count(distinct w)",
            "--aggregate",
            "t = string_agg(w, ' ')");
    assertLinesInAnyOrder("k,s,n,t\na,15.0,2,2.5 10 2.5\nb,,0,", result);
  }

  @Test
  void theBestOfTheRangesThatOverlapIsTaken() throws IOException {
    Shell.Result result =
        shell.join(
            "a,b\n1,5\n20,21\n",
            "c,d\n0,1\n5,10\n6,12\n4,9\n",
            "--overlap a..b=c..d" + SHUFFLED,
            "--prefer",
            "d desc");
    assertLinesInAnyOrder("a,b,c,d\n1,5,5,10\n20,21,,", result);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", SHUFFLED})
  void theLatestChangeOfEachKeyIsApplied(String strategy) throws IOException {
    Shell.Result result =
        shell
            .write("changes.csv", "k,name,n\n1,uno,-2\n3,three,1\n1,eins,1\n2,two,5\n")
            .run("apply ~/r.csv ~/changes.csv --on k --prefer n --delete-when n>4" + strategy);
    assertLinesInAnyOrder("k,name\n1,uno\n3,three", result);
  }
}
