package dev.joist.expr;

import dev.joist.cli.Shell;
import dev.joist.example.Examples;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A number with a point is not a thousand times larger for standing among texts with commas. */
class DecimalCommaTest extends Examples {
  @Test
  void aTypedNumberThatJoinsTextIsSpelledLikeIt() throws IOException {
    shell.write("wide.jsonl", "{\"k\":1,\"A\":1.125,\"B\":\"2,5\"}\n");
    shell.write("mixed.jsonl", "{\"k\":1,\"v\":1.125}\n{\"k\":2,\"v\":\"2,5\"}\n");
    String options = " ~/r.csv --on k --left-decimal-comma --sum v= --add x=v*1 --select v,x";
    for (String input : List.of("~/wide.jsonl --left-unpivot A..=n,v", "~/mixed.jsonl")) {
      Shell.Result result = shell.run("join " + input + options);
      assertOutput("v,x\n\"1,125\",1.125\n\"2,5\",2.5\n", result);
      assertSays(" 3.625 ", result);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
      replace(replace(v, '.', ''), ',', '.')                 ; 2001.125
      regexp_replace(replace(v, '.', ''), ',', '.')          ; 2001.125
      '1' || '.' || split_part(v, ',', 2)                    ; 1.125
      split_part(v, ',', 1)                                  ; 2001
      replace(v, 'x', '.')                                   ; 2001.125
      """)
  void aPointThatAnExpressionWritesIsADecimalPoint(String text, String value) throws IOException {
    shell.write("l.csv", "k;v\n1;2.001,125\n");
    assertOutput(
        "x\n" + value + "\n",
        shell.run(
            "join ~/l.csv ~/r.csv --on k --left-decimal-comma --select x --add",
            "x = (" + text + ") * 1"));
  }
}
