package dev.joist.expr;

import dev.joist.cli.Shell;
import dev.joist.example.Examples;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What would make the sum of an unpivoted table wrong is refused. */
class UnpivotSafetyTest extends Examples {
  private Shell.Result sum(String input, String columns, String... more) {
    return shell.run(
        "join ~/" + input + " ~/r.csv --on k --sum v= --left-unpivot " + columns + "=n,v", more);
  }

  @ParameterizedTest
  @ValueSource(strings = {"2023..2025", "2025..2023", "2023..", "2024.."})
  void aRangeIsRefusedIfTheFilesOrderItsColumnsDifferently(String range) throws IOException {
    shell
        .write("in/1.csv", "k,2024,2025\n1,1,2\n")
        .write("in/2.csv", "k,2023,2024,2025\n2,3,9,4\n");
    assertSays("are in no one order", sum("in", range, "--union-columns"));
    assertSays(" 19 ", sum("in", "2023,2024,2025", "--union-columns"));
  }

  @Test
  void aLaterFileMayAddColumnsAtTheEnd() throws IOException {
    shell.write("in/1.csv", "k,a,b\n1,1,2\n").write("in/2.csv", "k,a,c,b\n2,3,9,4\n");
    assertSays(" 19 ", sum("in", "a..", "--union-columns"));
    assertSays("are in no one order", sum("in", "a..b", "--union-columns"));
  }

  @Test
  void aMemberThatTheFirstObjectLacksIsNotMissed() throws IOException {
    shell.write(
        "l.jsonl", "{\"k\":1,\"jan\":1,\"mar\":3}\n{\"k\":2,\"jan\":4,\"feb\":5,\"mar\":6}\n");
    assertSays("are in no one order", sum("l.jsonl", "jan..mar"));
    assertSays(" 19 ", sum("l.jsonl", "jan.."));
  }

  @Test
  void aRowOrAColumnOfTotalsIsNotCountedTwice() throws IOException {
    shell.write("l.csv", "k,a,b,Sum\n1,1,2,3\n2,3,4,7\nTotal,4,6,10\n");
    assertSays("under \"Total\" add up to 10", sum("l.csv", "a..b"));
    assertSays("under \"Sum\" add up to 10", sum("l.csv", "a..", "--left-filter", "k <> 'Total'"));
    assertSays(
        "left: v      10 ", sum("l.csv", "a..", "--left-filter", "k <> 'Total' and n <> 'Sum'"));
    assertSays("left: v      40 ", sum("l.csv", "a..", "--left-skip-footer", "0"));
  }
}
