package dev.joist.order;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.cli.Shell;
import dev.joist.example.Examples;
import dev.joist.format.DuckDb;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TypedColumnsTest extends Examples {
  private static byte[] table;

  @BeforeAll
  static void writeTable(@TempDir Path folder) throws SQLException, IOException {
    try (DuckDb duck = new DuckDb(folder)) {
      duck.run(
          """
          COPY (SELECT true AS flag, 20241027 AS n, DATE '2024-10-27' AS d, TIME '02:30' AS clock,
            TIMESTAMP '2024-10-27 02:30' AS t, TIMESTAMPTZ '2024-10-27 00:30:00+00' AS utc) TO '~/t.parquet'
          """);
    }
    table = Files.readAllBytes(folder.resolve("t.parquet"));
  }

  private Shell.Result join(String options) throws IOException {
    return shell
        .write("t.parquet", table)
        .run("join ~/t.parquet ~/t.parquet --select n " + options);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --as-of flag>=flag | --as-of names "flag", which is a boolean
          --near n=d:1       | and "d", which is a date. Compare columns of one kind
          --between t=d..clock | and "clock", which is a time of day
          --on d --normalize d=number | --normalize d=number names "d", which is a date
          --on n --normalize n=case | Neither side is text
          --between n=n      | --between ADDRESS=NETWORK names "n"
          """)
  void anOptionThatCannotApplyToATypeIsAWrongRequest(String options, String message)
      throws IOException {
    Shell.Result result = join(options);

    assertEquals(2, result.exit());
    assertSays(message, result);
  }

  @Test
  void aTypedDateEndsARangeWithItsWholeDayAndAPatternMakesDatesOfNumbers() throws IOException {
    assertOutput("n\n20241027\n", join("--between t=n..d --how inner --date-format yyyyMMdd"));
  }

  @Test
  void aTypedKeyThatTheClocksShowedTwiceIsABadRow() throws IOException {
    Shell.Result result = join("--on t=utc --time-zone Europe/Paris");

    assertEquals(3, result.exit());
    assertSays("showed 2024-10-27T02:30 twice", result);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          diff ~/t.parquet ~/t.parquet --on n --left-keep t=v --right-keep utc=v
          diff ~/t.parquet ~/l.csv --on n --left-keep utc=v --right-keep clock=v
          diff ~/t.parquet ~/l.csv --on n --left-keep t=v --right-keep instant=v
          join ~/l.csv ~/t.parquet --on clock=utc
          join ~/l.csv ~/t.parquet --on instant=t
          """)
  void aTimeThatTheClocksShowedTwiceIsNeverTakenForOneOfItsInstants(String command)
      throws IOException {
    shell
        .write("t.parquet", table)
        .write("l.csv", "n,clock,instant\n20241027,2024-10-27 02:30:00,2024-10-27 02:30:00+01\n");

    Shell.Result result = shell.run(command + " --time-zone Europe/Paris");

    assertEquals(3, result.exit(), result.err());
    assertSays("showed 2024-10-27T02:30 twice", result);
    assertEquals(0, shell.run(command + " --time-zone +01:00").exit());
  }

  @Test
  void aPatternsTimeMeetsATypedTimestampExactlyAndATypedDateByDay() throws IOException {
    shell.write("t.parquet", table).write("l.csv", "k\n27.10.2024/02:30\n27.10.2024/09:00\n");
    String command = "join ~/l.csv ~/t.parquet --date-format dd.MM.yyyy/HH:mm --how semi --on k=";

    assertOutput("k\n27.10.2024/02:30\n", shell.run(command + "t"));
    assertOutput(shell.read("l.csv"), shell.run(command + "d"));
  }
}
