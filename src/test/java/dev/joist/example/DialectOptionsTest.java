package dev.joist.example;

import static java.nio.charset.StandardCharsets.UTF_16LE;

import dev.joist.cli.Shell;
import java.io.IOException;
import java.nio.charset.Charset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DialectOptionsTest extends Examples {
  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      value = {
        "||         ! 'k||a||b/1||x|y||' ! 1,x|y,,one",
        "tab        ! 'k\ta\tb/1\t\tx y' ! 1,,x y,one",
        "space      ! 'k a b/1  y'       ! 1,,y,one",
        "whitespace ! 'k a b/1  x\t y'   ! 1,x,y,one"
      })
  void aDelimiterIsAnyTextOrANameForOne(String delimiter, String rows, String joined)
      throws IOException {
    assertOutput(
        "k,a,b,name\n" + joined + "\n",
        read(rows.replace('/', '\n'), "--left-delimiter " + delimiter));
  }

  @Test
  void anOptionForOneSideWinsOverThatForBothInAnyOrder() throws IOException {
    assertOutput(
        "k,a,b\n1,x,y\n",
        shell.join("k:a\n1:x\n", "k~b\n1~y\n", "--on k --right-delimiter ~ --delimiter :"));
  }

  @Test
  void quotedValuesKeepTheirDelimitersQuotesAndLineEnds() throws IOException {
    Shell.Result result = read("k,a\n\"1\",\"x,\"\"y\"\"\r\nz\"\n2,5\" nail\n", "");

    assertOutput("k,a,name\n1,\"x,\"\"y\"\"\r\nz\",one\n2,\"5\"\" nail\",two\n", result);
    assertSays("left: 1 row over several lines, the first at l.csv, line 2.", result);
  }

  @Test
  void anotherQuoteMakesTheUsualOneText() throws IOException {
    assertOutput(
        "k,a,b,name\n1,\"it's, ok\",\"\"\"x\",one\n",
        read("k,a,b\n1,'it''s, ok',\"x\n", "--quote '"));
  }

  @Test
  void anEscapeWorksOnlyInsideQuotes() throws IOException {
    assertOutput(
        "k,a,b,name\n1,\"say \"\"hi\\\",C:\\x,one\n",
        read("k,a,b\n1,\"say \\\"hi\\\\\",C:\\x\n", "--escape \\"));
  }

  @Test
  void aQuoteThatIsPartOfTheDelimiterIsRefused() throws IOException {
    assertWrongRequest(
        "The quote of input left could also be part of its delimiter. Change --delimiter or --quote.",
        read("k\n1\n", "--left-delimiter :: --left-quote :"));
  }

  @ParameterizedTest
  @CsvSource({"windows-1252,café €", "GBK,项目部", "UTF-16BE,😀"})
  void anyCharsetCanBeNamed(String charset, String value) throws IOException {
    shell.write("l.csv", ("k,a\n1," + value + "\n").getBytes(Charset.forName(charset)));

    assertOutput(
        "k,a,name\n1," + value + ",one\n", readPath("l.csv", "--left-encoding " + charset));
  }

  @Test
  void aByteOrderMarkWinsOverTheEncoding() throws IOException {
    shell.write("l.csv", "\uFEFFk\ta\r\n1\té\r\n".getBytes(UTF_16LE));

    assertOutput("k,a,name\n1,é,one\n", readPath("l.csv", "--encoding windows-1252"));
  }

  @Test
  void utf16WithNoMarkIsRefusedRatherThanGuessed() throws IOException {
    shell.write("l.csv", "k,a\n1,x\n".getBytes(UTF_16LE));

    assertBadData(
        "l.csv is full of zero bytes, so it is not UTF-8 text. If it is UTF-16 with no byte-order"
            + " mark, use --encoding UTF-16LE or UTF-16BE.",
        readPath("l.csv", ""));
  }

  @Test
  void keepTakesColumnsInTheFilesOrderAndRenamesThem() throws IOException {
    assertOutput("a,k,last,name\nx,1,z,one\n", read("a,b,k,c\nx,y,1,z\n", "--left-keep c=last,a"));
  }

  @Test
  void paddingIsEmptyRatherThanTheFill() throws IOException {
    assertOutput("k,a,b,name\n3,,,-\n", read("k,a,b\n3\n", "--pad --fill -"));
  }

  @Test
  void fieldCountsDivideOneFileBetweenTheInputs() throws IOException {
    shell.write("mixed.txt", "1,one\nx,y,1\n2,two\nz,w,2\n");

    assertOutput(
        "a,b,k,name\nx,y,1,one\nz,w,2,two\n",
        shell.run(
            "join ~/mixed.txt ~/mixed.txt --on k --left-field-count 3.. --left-columns a,b,k"
                + " --right-field-count ..2 --right-columns k,name"));
  }

  @Test
  void aRowThatNoFieldCountTakesIsBad() throws IOException {
    assertBadData(
        "l.csv, line 2: 3 fields, which no --field-count takes. Use --rejects FILE to set such"
            + " rows aside.",
        read("1,x\n2,y,z\n", "--left-columns k,a --left-field-count 2"));
  }

  @Test
  void withNoQuoteAnEscapeKeepsADelimiterALineBreakOrItselfInItsValue() throws IOException {
    assertOutput(
        "k,a,name\n1,\"x,y\n\\\",one\n2,C:\\temp,two\n",
        read("k,a\r1,x\\,y\\\n\\\\\r2,C:\\temp\r", "--escape \\ --left-quote none --split-size 3"));
  }
}
