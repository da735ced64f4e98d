package dev.joist.expr;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.cli.Shell;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UnpivotTest {
  private static final String KEYS = "c\nNO\nSE\n";

  @TempDir Path folder;

  @Test
  void eachValueBecomesARowAndTheNewColumnsComeLast() throws IOException {
    Shell.Result result =
        new Shell(folder)
            .join(
                "c,2024,2025,note\nNO,1,..,\"a,b\"\nSE, ,4,c\n",
                KEYS,
                "--on c --left-unpivot 2024..2025=year,value --null-value .. --left-file-column f --select c,note,year,value");
    assertEquals(
        List.of("c,note,year,value", "NO,\"a,b\",2024,1", "SE,c,2025,4"),
        result.lines(),
        result.err());
  }

  @Test
  void anOpenEndStopsAtTheFilesOwnColumnsAndTypesAreKept() throws IOException {
    Shell.Result result =
        new Shell(folder)
            .write("in/p=x/l.jsonl", "{\"c\":\"NO\",\"a\":1,\"b\":2.5}\n{\"c\":\"SE\",\"b\":3}\n")
            .write("r.csv", KEYS)
            .run(
                "join ~/in ~/r.csv --on c --left-partition-columns --left-unpivot a..=name,v --left-filter v>1 --output-format jsonl");
    assertEquals(
        List.of(
            "{\"c\":\"NO\",\"p\":\"x\",\"name\":\"b\",\"v\":2.5}",
            "{\"c\":\"SE\",\"p\":\"x\",\"name\":\"b\",\"v\":3}"),
        result.lines(),
        result.err());
  }

  @Test
  void aWideTableIsCountedByItsNewRowsAndOneBadValueLosesOnlyItsOwn() throws IOException {
    String header =
        IntStream.range(0, 150)
            .mapToObj(column -> ",y" + column)
            .collect(Collectors.joining("", "c", "\n"));
    String rows =
        ("NO" + ",1".repeat(150) + "\n").repeat(100)
            + "SE"
            + ",2".repeat(99)
            + ",x"
            + ",2".repeat(50)
            + "\n";
    Shell shell = new Shell(folder);

    Shell.Result result =
        shell.join(
            header + rows,
            KEYS,
            "--on c --left-unpivot y0..=year,v --add w=v*2 --split-size 5k --rejects ~/bad.csv");

    assertEquals(1 + 101 * 150 - 1, result.lines().size(), result.err());
    assertThat(result.err(), containsString("15,149"));
    assertThat(shell.read("bad.csv"), containsString("l.csv,102,"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "a=n,v|not of the form",
        "b..a=n,v|other way round",
        "a..=c,v|has a column \"c\" already",
        "x..=n,v|no column \"x\""
      })
  void aWrongRangeIsRefused(String range, String says) throws IOException {
    Shell.Result result =
        new Shell(folder).join("c,a,b\nNO,1,2\n", KEYS, "--on c --left-unpivot " + range);
    assertEquals(2, result.exit());
    assertThat(result.err(), containsString(says));
  }
}
