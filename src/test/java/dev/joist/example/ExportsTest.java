package dev.joist.example;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What databases write. */
class ExportsTest extends Examples {
  private static final String AS_JSON = " --left-columns k,a --select a --output-format jsonl";
  private static final String VALUES =
      """
    {"a":"tab\\there"}
    {"a":"two\\nlines\\r"}
    {"a":"back\\\\slash \\"q\\""}
    {"a":null}
    {"a":""}
    {"a":"\\\\N"}
    """;

  @ParameterizedTest
  @ValueSource(strings = {"2", "1m"})
  void mysqlEscapesTheBytesThemselves(String size) throws IOException {
    assertOutput(
        VALUES,
        read(
            "1\ttab\\\there\n2\ttwo\\\nlines\\r\n3\tback\\\\slash \"q\"\n4\t\\N\n5\t\n6\t\\\\N\n",
            "--left-dialect mysql --split-size " + size + AS_JSON));
  }

  @ParameterizedTest
  @ValueSource(strings = {"2", "1m"})
  void postgresSpellsThemAndMayEndWithAMark(String size) throws IOException {
    assertOutput(
        VALUES,
        read(
            "1\ttab\\011h\\x65re\n2\ttwo\\nlines\\r\n3\tback\\\\slash \"q\"\n4\t\\N\n5\t\n6\t\\\\N\n\\.\n",
            "--left-dialect postgres --split-size " + size + AS_JSON));
  }

  @Test
  void postgresCsvKeepsNullApartFromEmptyBothWays() throws IOException {
    assertOutput(
        "k,a,name\n1,,one\n2,\"\",two\n", read("k,a\n1,\n2,\"\"\n", "--left-dialect postgres-csv"));
  }

  @Test
  void hiveHasNullsAndNoEscapes() throws IOException {
    assertOutput(
        "{\"a\":null}\n{\"a\":\"\\\"a\\\\t\"}\n",
        read("1\u0001\\N\n2\u0001\"a\\t\n", "--left-dialect hive" + AS_JSON));
  }

  @Test
  void aNullKeyMatchesNothingAndExplicitOptionsWin() throws IOException {
    assertOutput(
        "k,a,b\n1,x,p\n",
        shell.join(
            "k;a\n\\N;y\n1;x\n",
            "k;b\n\\N;q\n1;p\n",
            "--on k --how inner --dialect mysql --delimiter ; --header"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", " --pad --left-file-column file"})
  void aShortRowOfHivesIsFilledWithNulls(String options) throws IOException {
    assertOutput(
        "{\"a\":null}\n{\"a\":\"\"}\n",
        read("1\n2\u0001\n", "--left-dialect hive" + AS_JSON + options));
  }

  @Test
  void thoseNullsDoNotHideAnotherDelimiter() throws IOException {
    String options = "--left-dialect hive --left-columns k,a";

    assertSays("but \",\" splits them into 2 values", read("1,x\n", options));
    assertOutput("k,a,name\n1,x,one\n", read("1,x\n", options + " --left-delimiter ,"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"2", "1m"})
  void aReturnAtTheEndOfAMysqlRowIsTextUnlessEveryRowHasOne(String size) throws IOException {
    String options = "--left-dialect mysql --split-size " + size + AS_JSON;

    assertOutput(
        "{\"a\":\"p\\r\"}\n{\"a\":\"q\"}\n{\"a\":\"\\r\"}\n",
        read("1\tp\r\n2\tq\n3\t\r\n", options));
    assertOutput("{\"a\":\"p\"}\n{\"a\":\"q\"}\n", read("1\tp\r\n2\tq", options));
    assertSays("line 3: 1 field", read("1\tp\n2\tq\r\n3\n4\tr\n", options));
  }

  @Test
  void aValueThatWouldBeAnEndMarkOrABlankLineIsQuotedWhereItStandsAlone() throws IOException {
    String text = "k,a\n1,\\.\n2, \n";

    assertOutput("a\n\"\\.\"\n\" \"\n", read(text, "--select a"));
    assertOutput(text, read(text, "--select k,a"));
  }
}
