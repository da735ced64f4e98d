package dev.joist.reconcile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.cli.Shell;
import dev.joist.example.Examples;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TotalRowsTest extends Examples {
  private static final String ROWS = "k,note,v\n1,a,5.004\n2,b,6\n";

  @Test
  void theErrorQuotesTheRowAndBothWaysOutWork() throws IOException {
    String rows = "k,v\n1,5\n2,6\nTotal,11\n";
    assertBadData(
        "l.csv: the last row, \"Total,11\", has 11, which is the total of the others, so --sum would count them twice. Leave it out with --left-skip-footer 1. If it is a row like any other, say so with --skip-footer 0.",
        read(rows, "--sum v"));
    assertSays("left: v      11", read(rows, "--sum v --left-skip-footer 1"));
    assertSays("left: v      22", read(rows, "--sum v --skip-footer 0"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        ",,11.004|--sum v|3",
        "Grand total:,,$11.00|--sum v --split-size 4|3",
        "3,TOTAL,11.004|--sum v --left-keep k --strategy shuffle|3",
        "Total,,11.004|--sum v --left-where note!=a --strategy cogroup|3",
        "Total,,11.004|--sum v --left-where k!=Total|0",
        ",,11.004|--sum v --drop-missing|0",
        "3,totally,11.004|--sum v|0",
        "Total,,12|--sum v|0",
        "Total,,|--sum v|0",
        "Total,,11.004|--how left|0"
      })
  void onlyARowThatLooksLikeATotalAndIsOneIsRefused(String last, String options, int exit)
      throws IOException {
    Shell.Result result = read(ROWS + last + "\n", "--runner local " + options);
    assertEquals(exit, result.exit(), result.err());
    assertSays(exit == 0 ? "written" : "--left-skip-footer 1", result);
  }

  @Test
  void notesBelowATotalBelongToTheFooter() throws IOException {
    String rows = ROWS + "Total,,11.004\nPrinted on Monday,,\n";
    assertSays("Leave it out with --left-skip-footer 2.", read(rows, "--sum v --split-size 4"));
    assertSays(
        "Leave it out with --left-skip-footer 2.", read(rows, "--sum v --left-skip-footer 1"));
    assertSays("left: v   11.004", read(rows, "--sum v --left-skip-footer 2"));
  }

  @Test
  void eachFileOfAFolderHasItsOwnTotal() throws IOException {
    shell.write("t/a.csv", ROWS).write("t/c.csv", ROWS);
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(shell.path("t/b.csv.gz")))) {
      out.write("k,note,v\n1,a,1\n2,b,2\n,,3\n".getBytes(UTF_8));
    }
    Shell.Result result = readPath("t", "--sum v");
    assertSays("t/b.csv.gz: the last row, \",,3\"", result);
    assertSays("but only if every file of the input ends so", result);
  }

  @Test
  void aSheetOnTheRightIsCheckedToo() throws IOException {
    assertOutput("", read("k,v\n1,0.1\n2,0.2\nTotal,0.3\n", "--select k,v -o ~/t.xlsx"));
    String join = "join ~/r.csv ~/t.xlsx --on k --sum v";
    assertSays("Leave it out with --right-skip-footer 1.", shell.run(join));
    assertSays("right: v     0.3", shell.run(join + " --right-skip-footer 1"));
  }

  @Test
  void aColumnThatALaterJoinAddsUpIsChecked() throws IOException {
    shell
        .write("l.csv", ROWS + "Total,,11.004\n")
        .write(
            "job.yaml",
            """
            inputs: {a: {path: l.csv}, b: {path: r.csv}, c: {path: r.csv}}
            joins: [{with: b, on: k}, {with: c, on: k, sum: v}]
            """);
    assertSays("Leave it out with {skip-footer: 1} in input a.", shell.run("run ~/job.yaml"));
  }
}
