package dev.joist.example;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.joist.cli.Shell;
import dev.joist.storage.codec.Archives;
import dev.joist.storage.codec.Codec;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class RowsThatAreNotDataTest extends Examples {
  private static final String JOINED = "k,a,name\n1,x,one\n2,y,two\n";

  @ParameterizedTest
  @ValueSource(strings = {"2", "1m"})
  void aByteOrderMarkIsDroppedAtTheStartOfALineButNotInQuotes(String size) throws IOException {
    assertOutput(
        "a,k,name\nx,1,one\n\"p\n\uFEFFq\",2,two\n",
        read(
            "\uFEFFa,k\n\uFEFFx,1\n\uFEFF\n\uFEFF\uFEFF\"p\n\uFEFFq\",2\n",
            "--split-size " + size));
  }

  @ParameterizedTest
  @ValueSource(strings = {"\u001A", "\r\n\u001A", "\0\0", "\n\u001A\0\0\u001A"})
  void aFinalCtrlZAndTrailingNulsAreDropped(String end) throws IOException {
    assertOutput(JOINED, read("k,a\n1,x\n2,\"y\"" + end, "--split-size 2"));
  }

  @Test
  void paddingMayBeLongerThanASplitABufferAndARecordInAnyKindOfFile() throws IOException {
    String text = "k,a\n1,x\n2,y";
    byte[] plain = Arrays.copyOf(text.getBytes(UTF_8), 300_000);
    shell
        .write("l/plain.csv", plain)
        .write("l/packed.csv.gz", Archives.compress(Codec.GZIP, plain))
        .write("l/wide.csv", Arrays.copyOf(("\uFEFF" + text).getBytes(UTF_16LE), 300_001));

    assertOutput(
        JOINED + "1,x,one\n2,y,two\n".repeat(2),
        readPath("l", "--split-size 50k --max-record-size 1k"));
  }

  @Test
  void nulsAndCtrlZsBeforeTheEndAreData() throws IOException {
    assertOutput("k,a,name\n1,x\0\u001A,one\n", read("k,a\n1,x\0\u001A\n", ""));
  }

  @ParameterizedTest
  @ValueSource(strings = {"3", "1m"})
  void everyLineIsAccountedForAndTheFirstThatEachOptionLeftOutIsQuoted(String size)
      throws IOException {
    Shell.Result result =
        read(
            "Title\n# say \"hi\nk,a\n-,m\n1,x\n# 2\n\n3,no\n2,y\nTotal \"2\n\nEnd\n",
            "--left-skip 1 --comment # --left-skip-after-header 1 --left-skip-footer 2 --left-where a!=no --report ~/r.json --split-size "
                + size);
    assertOutput(JOINED, result);
    assertSays("--skip left out 1 line, at l.csv, line 1: \"Title\".", result);
    assertSays("--comment left out 2 lines, the first at l.csv, line 2: \"# say ", result);
    assertSays("--skip-after-header left out 1 line, at l.csv, line 4: \"-,m\".", result);
    assertSays("--where left out 1 row, at l.csv, line 8: \"3,no\".", result);
    assertSays("--skip-footer left out 2 lines, the first at l.csv, line 10: \"Total ", result);
    JsonNode left = new ObjectMapper().readTree(shell.read("r.json")).at("/inputs/left");
    assertEquals(
        List.of(2, 2, 1, 6),
        Stream.of("rows", "blank", "filtered", "skipped")
            .map(name -> left.get(name).asInt())
            .toList());
  }

  @Test
  void aCommentSignInsideQuotesIsText() throws IOException {
    assertOutput(
        "k,a,name\n1,\"x\n#y\",one\n", read("k,a\n1,\"x\n#y\"\n", "--comment # --split-size 4"));
  }

  @Test
  void eachFileOfAFolderLosesItsOwnFooter() throws IOException {
    shell
        .write("l/a.csv", "k,a\n1,x\nend\n")
        .write("l/b.csv.gz", Archives.compress(Codec.GZIP, "k,a\n2,y\nend".getBytes(UTF_8)));
    assertOutput(JOINED, readPath("l", "--left-skip-footer 1"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "jsonl", "xlsx"})
  void whereWorksInEveryFormat(String format) throws IOException {
    read("k,a\n1,x\n2,y\n2,z\n", "--select k,a -o ~/l." + format);
    assertOutput(JOINED, readPath("l." + format, "--left-where a!=z"));
    assertOutput(
        "k,a,name\n2,z,two\n", readPath("l." + format, "--left-where a!=y --left-where k=2"));
  }

  @Test
  void aSheetHasCommentsUnitsAndFootersToo() throws IOException {
    read("k,a\nunit,m\n1,x\n#note,\n2,y\nTotal,2\n", "--select k,a -o ~/l.xlsx");
    assertOutput(
        JOINED,
        readPath("l.xlsx", "--left-comment # --left-skip-after-header 1 --left-skip-footer 1"));
  }

  @Test
  void whereLeavesOtherPartitionsUnread() throws IOException {
    shell.write("l/a=x/p.csv", "k\n1\n").write("l/a=y/p.csv", "\"never closed");
    assertOutput("k,a,name\n1,x,one\n", readPath("l", "--left-where a=x"));
  }

  @Test
  void errorsLeadToTheOption() throws IOException {
    assertSays(
        "If this last line is a footer, use --left-skip-footer 1.", read("k,a\n1,x\nEnd\n", ""));
    assertSays(
        "If the last 2 lines are a footer, use --left-skip-footer 2.",
        read("k,a\n1,x\nEnd\n\nof it\n", ""));
    assertSays("are comments, use --left-comment '#'.", read("k,a\n1,x\n# note\n2,y\n", ""));
    assertSays("use --left-dialect hive", read("1\u0001x\n", ""));
  }

  @Test
  void anEmptyValueOfTheOnlyColumnIsARowAsJoistWritesIt() throws IOException {
    read("k,a\n,x\n1,y\n", "--select k -o ~/keys.csv");

    assertOutput("k,name\n,\n1,one\n", readPath("keys.csv", ""));
    assertOutput("k,name\n,\n", read("\"\"\n\n", "--left-columns k"));
    assertOutput(JOINED, read("k,a\n1,x\n\"\"\n2,y\n", ""));
  }
}
