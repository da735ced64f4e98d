package dev.joist.example;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.cli.Shell;
import dev.joist.storage.codec.Archives;
import dev.joist.storage.codec.Codec;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BadRowsTest extends Examples {
  private static final String USE_REJECTS = "--rejects FILE to set such rows aside.";

  @Test
  void aShortRowStopsTheRunAndSuggestsPadding() throws IOException {
    assertBadData(
        "l.csv, line 3: 1 field, but the header has 2. Use --pad to fill short rows, or "
            + USE_REJECTS,
        read("k,a\n1,x\n2\n3,z\n", ""));
  }

  @ParameterizedTest
  @ValueSource(strings = {"1", "7", "16", "1m"})
  void theFirstBadRowIsNamedByItsTrueLineHoweverTheFileIsSplit(String size) throws IOException {
    assertBadData(
        "l.csv, line 9: 3 fields, but the header has 2. Use " + USE_REJECTS,
        read("Title\r\nk,a\r\n1,\"x\r\n2,y,z\n\r\"\r\n\n1,x\r1,x,y\n2\n", "--split-size " + size));
  }

  @Test
  void theFirstBadRowIsThatOfTheFirstFile() throws IOException {
    shell.write("l/a.csv", "k\n1\n1\n1,x\n").write("l/b.csv", "k\n1,x\n");

    assertBadData(
        "l/a.csv, line 4: 2 fields, but the header has 1. Use " + USE_REJECTS,
        readPath("l", "--split-size 2"));
  }

  @Test
  void textAfterAClosingQuoteIsBad() throws IOException {
    assertBadData(
        "l.csv, line 2: text after a closing quote. Use --quote none if quotes are plain text, or "
            + USE_REJECTS,
        read("k,a\n1,\"x\"y\n2,z\n", ""));
  }

  @ParameterizedTest
  @CsvSource({"UTF-8,é", "windows-1252,\u0081"})
  void undecodableBytesAreNeverReplaced(String charset, String bad) throws IOException {
    shell.write("l.csv", ("k,a\n1,x\n2,caf" + bad + "\n").getBytes(ISO_8859_1));

    assertBadData(
        "l.csv, line 3: bytes that are not valid in the file's encoding. Name the right one with"
            + " --encoding, such as windows-1252 or GBK (the default is UTF-8), or use "
            + USE_REJECTS,
        readPath("l.csv", "--encoding " + charset));
  }

  @Test
  void rejectsAreSetAsideWholeAndTheJoinGoesOn() throws IOException {
    shell.write("l.csv", "k,a\n1,\"x\ny\",z\n2,ok\n2,café\n".getBytes(ISO_8859_1));
    shell
        .write("r.csv", NAMES + "\"3\"x,three\n")
        .write("bad.csv", "input,file,line,reason,text\nold,,,,\n");

    Shell.Result result = readPath("l.csv", "--rejects ~/bad.csv --split-size 5");

    assertOutput("k,a,name\n2,ok,two\n", result);
    assertSays("left: 2 bad rows set aside.", result);
    assertEquals(
        """
        input,file,line,reason,text
        left,l.csv,2,"3 fields, but the header has 2","1,""x
        y"",z"
        left,l.csv,5,bytes that are not valid in the file's encoding,"2,caf\\xE9"
        right,r.csv,4,text after a closing quote,\"""3""x,three"
        """,
        shell.read("bad.csv").replace(shell.path("") + "/", ""));
  }

  @Test
  void aThousandRowsMayBeRejectedUnlessMaxRejectsSaysOtherwise() throws IOException {
    String thousand = "k\n1\n" + "1,x\n".repeat(1000);
    String tooMany =
        "There is more than the limit of %s, beginning at l.csv, line 3: 2 fields, but the header"
            + " has 1. If that is expected, raise --max-rejects.";

    assertOutput("k,name\n1,one\n", read(thousand, "--rejects ~/bad.csv"));
    assertBadData(
        tooMany.formatted("1,000 bad rows"), read(thousand + "1,x\n", "--rejects ~/bad.csv"));
    assertBadData(
        tooMany.formatted("999 bad rows"),
        read(thousand, "--rejects ~/bad.csv --max-rejects 999 --split-size 1k"));
    assertOutput(
        "k,name\n1,one\n", read(thousand + "1,x\n", "--rejects ~/bad.csv --max-rejects unlimited"));
  }

  @Test
  void anUnclosedQuoteStopsTheRunEvenWithRejects() throws IOException {
    assertBadData(
        "l.csv, line 3: a quote in this row is never closed. Close it, or use --quote none if"
            + " quotes are plain text.",
        read("k,a\n1,x\n2,\"y\n1,z\n", "--rejects ~/bad.csv --split-size 4"));
  }

  @Test
  void anInputOfOnlyBadRowsStopsTheRunEvenWithRejects() throws IOException {
    assertBadData(
        "Every row of input left is bad, beginning at l.csv, line 2: 1 field, but the header has 2."
            + " Mend that fault, or the options by which the input is read, such as --delimiter,"
            + " --quote and --encoding.",
        read("k,a\n1;x\n2;y\n", "--rejects ~/bad.csv"));
  }

  @Test
  void aRecordMayBeExactlyAsLongAsTheLimit() throws IOException {
    String value = "x".repeat(1022);

    assertOutput(
        "k,a,name\n1," + value + ",one\n",
        read("k,a\n1," + value + "\r\n", "--max-record-size 1k"));
    assertBadData(
        "l.csv, line 2: the row is longer than 1 KiB. If it is meant to be, raise"
            + " --max-record-size.",
        read("k,a\n1," + value + "x\n", "--max-record-size 1k"));
  }

  @Test
  void aRangeThatBeginsInsideTheLongestRowLosesNoneAfterIt() throws IOException {
    String upToTheRange = "k,a\n" + "1,p\n".repeat(500) + "1";
    String rest = "," + "x".repeat(1022) + "\r\n1,last\n";
    String options = "--max-record-size 1k --split-size 2001";

    assertEquals("1,last,one", read(upToTheRange + rest, options).lines().get(502));
    assertEquals(3, read(upToTheRange + ",x" + rest.substring(1), options).exit());
  }

  @Test
  void anArchiveOfOneEndlessLineIsRefusedAtTheDefaultLimit() throws IOException {
    shell.write(
        "l.zst", Archives.compress(Codec.ZSTD, ("k\n" + "x".repeat(17 << 20)).getBytes(UTF_8)));

    assertBadData(
        "l.zst, line 2: the row is longer than 16 MiB. If it is meant to be, raise"
            + " --max-record-size.",
        readPath("l.zst", ""));
  }

  @Test
  void aQuoteThatStaysOpenPastTheLimitIsNamedAsTheCause() throws IOException {
    assertBadData(
        "l.csv, line 2: a quote keeps this row open for more than 1 KiB. Close it, use --quote none"
            + " if quotes are plain text, or raise --max-record-size.",
        read("k,a\n1,\"x\n" + "2,y\n".repeat(5000), "--max-record-size 1k"));
  }

  @Test
  void aRowMayHaveExactlyAsManyColumnsAsTheLimit() throws IOException {
    assertOutput("k,name\n1,one\n", read("k\n1" + ",".repeat(65_535) + "\n", ""));
    assertBadData(
        "l.csv, line 2: the row has more than the limit of 65,536 columns. Check --delimiter and"
            + " the file's line ends.",
        read("k\n1" + ",".repeat(65_536) + "\n", ""));
  }

  @Test
  void aFirstRowPastThatLimitIsNotReadAsOneColumn() throws IOException {
    assertSays(
        "line 1: the row has more than the limit of 65,536 columns",
        read("1" + ";x".repeat(65_536) + "\n", "--left-columns k"));
  }

  @Test
  void aVeryLongNameIsKeptWhole() throws IOException {
    String name = "n".repeat(10_000);

    assertOutput("k," + name + ",name\n", read("k," + name + "\n", ""));
  }
}
