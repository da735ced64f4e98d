package dev.joist.expr;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.cli.Shell;
import dev.joist.example.Examples;
import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An amount that has become a plain number is still not mixed with one in another currency. */
class ComputedCurrencyTest extends Examples {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      join ~/both.csv ~/r.csv --on k --type v=decimal(9,2) --sum v=                        | 3
      join ~/both.csv ~/r.csv --on k --left-add n=0-coalesce(v,0) --sum n=                 | 3
      join ~/both.csv ~/r.csv --on k --type v=decimal(9,2)                                 | 0
      join ~/both.csv ~/r.csv --on k --type v=decimal(9,2) --left-filter k=1 --sum v=      | 0
      join ~/both.csv ~/r.csv --on k --left-add n=v*rate --sum n=                          | 0
      join ~/usd.csv ~/eur.csv --on k --type v=integer --sum v                             | 3
      join ~/usd.csv ~/eur.csv --on v --type v=integer                                     | 3
      join ~/usd.csv ~/eur.csv --near v:1 --type v=integer                                 | 3
      diff ~/usd.csv ~/eur.csv --on k --type v=integer                                     | 3
      diff ~/usd.csv ~/usd.csv --on k --type v=integer                                     | 0
      """)
  void twoCurrenciesAreRefusedWhereTheyWouldMeet(String command, int exit) throws IOException {
    Shell.Result result =
        shell
            .write("both.csv", "k,v,rate\n1,$10,0.9\n2,€5,1\n")
            .write("usd.csv", "k,v\n1,$10\n")
            .write("eur.csv", "k,v\n1,€10\n")
            .run(command);
    assertEquals(exit, result.exit(), result.err());
    assertEquals(exit == 3, result.err().contains("$ and €"), result.err());
  }
}
