package dev.joist.format;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.cli.Shell;
import dev.joist.example.Examples;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** JSON whose lines or elements are not its rows, so that setting bad rows aside is no cure. */
class JsonLayoutTest extends Examples {
  private Shell.Result readJson(String text) throws IOException {
    shell.write("l.json", text.replace('~', '\n'));
    return readPath("l.json", "--rejects ~/bad.csv --split-size 4");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"k":1}~{"k":1,"in": ~~{"k":2}~}~{"k":1} | line 4: an object spans several lines
          [,{"k":1}]                               | line 1: the array has a comma with no element
          [{"k":1},~,{"k":2}]                      | line 2: the array has a comma with no element
          [{"k":1},]                               | line 1: the array has a comma with no element
          """)
  void stopsTheRunEvenWithRejects(String text, String message) throws IOException {
    Shell.Result result = readJson(text);

    assertEquals(3, result.exit());
    assertSays(message, result);
  }

  @Test
  void aLineThatWasOnlyCutOffIsABadRow() throws IOException {
    assertOutput("k,name\n1,one\n2,two\n", readJson("{\"k\":3,\"a\":~{\"k\":1}~{\"k\":2}~"));
  }

  @Test
  void anotherFormatIsAdvisedOnlyForWhatDoesNotBeginLikeJson() throws IOException {
    assertBadData(
        "l.json, line 1: it has the name \"k\" twice, and no row is an object with a column.",
        readJson("{\"k\":1,\"k\":2}"));
    assertSays("or name its --format.", readJson("k,a~1,x"));
  }
}
