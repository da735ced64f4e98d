package dev.joist.reconcile;

import dev.joist.cli.Shell;
import dev.joist.example.Examples;
import java.io.IOException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("runners")
class EveryRunnerReconcileTest extends Examples {
  @Test
  void theClosestRowsArePairedAndAddedUp() throws IOException {
    Shell.Result result =
        shell.join(
            "k,v\na,1\nb,5\na,2\na,2\n",
            "k,w\na,2.0\nb,9\na,0.5\n",
            "--on k --pair --near v=w:1 --sum v=w --strategy shuffle --split-size 8");
    assertLinesInAnyOrder("k,v,w\na,1,0.5\nb,5,\na,2,2.0\na,2,", result);
    assertSays("left: v         10         3           7", result);
  }

  @Test
  void aDiffFindsEachChange() throws IOException {
    Shell.Result result =
        shell
            .write("new.csv", "name,k\nuno,1\nthree,3\n")
            .run("diff ~/r.csv ~/new.csv --on k --strategy shuffle --split-size 8");
    assertLinesInAnyOrder(
        "change,k,column,old,new\nchanged,1,name,one,uno\nremoved,2,,,\nadded,3,,,", result);
    assertSays("such as \"one\" to \"uno\" for \"1\"", result);
  }
}
