package dev.joist.format;

import static dev.joist.format.FormatExamples.assertFails;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.example.Examples;
import dev.joist.storage.codec.Archives;
import dev.joist.storage.codec.Codec;
import java.io.IOException;
import java.util.HexFormat;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DisguisedFilesTest extends Examples {
  @ParameterizedTest
  @ValueSource(strings = {"b.parquet", "b.xlsx", "b.XLS", "b.zip", "b.avro", "b.orc"})
  void aBinaryFileWithNoBytesIsCutOff(String name) throws IOException {
    shell.write("l/a.csv", NAMES).write("l/" + name, "");
    shell.write("l.zip", FormatExamples.zip(Map.of(name, new byte[0])));

    assertFails(3, "l/" + name + ": it has no bytes", readPath("l/" + name, ""));
    assertFails(3, "l/" + name + ": it has no bytes", readPath("l", ""));
    assertFails(3, "l.zip/" + name + ": it has no bytes", readPath("l.zip", ""));
  }

  @Test
  void soIsOneThatUnpacksToNothing() throws IOException {
    shell.write("l.parquet.gz", Archives.compress(Codec.GZIP, new byte[0]));

    assertFails(3, "l.parquet.gz: it holds nothing", readPath("l.parquet.gz", ""));
  }

  @Test
  void anOptionPromisesAsMuchAsAName() throws IOException {
    assertFails(3, "l.csv: it has no bytes", read("", "--left-format parquet"));
    assertFails(3, "l.csv is an HTML page", read("<html>", "--left-format xlsx"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          <!DOCTYPE html><p>k | an HTML page
          <TABLE border=1><TR><TD>k | an HTML page
          <!-- export --><h1>Sales</h1><table><tr><td>k | an HTML page
          MIME-Version: 1.0 Content-Type: multipart/related | an HTML page
          <?xml version="1.0"?><Workbook><Worksheet><Table><Row> | XML
          <rows> <row><k>1</k></row> | XML
          """)
  void markupUnderTheNameOfAWorkbookIsNamed(String text, String what) throws IOException {
    String message = " is " + what + ", not a workbook. Open it in a spreadsheet program, save it";
    shell.write("l.xls", "\r\n".repeat(500) + text).write("l.xlsx", text.getBytes(UTF_16));
    shell.write("l.xls.gz", Archives.compress(Codec.GZIP, ("\uFEFF" + text).getBytes(UTF_8)));

    for (String name : new String[] {"l.xls", "l.xlsx", "l.xls.gz"}) {
      assertFails(3, name + message, readPath(name, ""));
    }
  }

  /** The first bytes of files that Arrow's library wrote. */
  @ParameterizedTest
  @CsvSource({
    "4152524f57310000ffffffffa8000000, an Arrow (Feather) file",
    "46454131000000000100000000000000, an Arrow (Feather) file",
    "ffffffffa80000001000000000000a00, an Arrow stream",
    "a40000001000000000000a000c000600, an Arrow stream"
  })
  void arrowIsNamedUnderAnyName(String hex, String what) throws IOException {
    byte[] head = HexFormat.of().parseHex(hex);
    shell.write("l", head).write("l.parquet", head).write("l.json", head);
    shell.write("l.zst", Archives.compress(Codec.ZSTD, head));

    for (String name : new String[] {"l", "l.parquet", "l.json", "l.zst"}) {
      assertFails(3, name + " is " + what, readPath(name, ""));
    }
    assertFails(3, "save it as Parquet or CSV", readPath("l", "--left-format parquet"));
  }

  /** The first bytes of files that Arrow's library wrote. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "4f52431100000a061204080250002b00000a13",
        "4f52430a061204080250000a120a020000120c08",
        "4f52430a07120508904e50000a07120508904e50"
      })
  void orcThatIsCutOffOrCompressedAgainIsNoText(String hex) throws IOException {
    byte[] head = HexFormat.of().parseHex(hex);
    shell.write("l.csv", head).write("l.zst", Archives.compress(Codec.ZSTD, head));

    assertFails(3, "l.csv: its ORC footer is cut off", readPath("l.csv", ""));
    assertFails(3, "l.zst is an ORC file", readPath("l.zst", ""));
  }

  @Test
  void orcThatBeginsWithItsTextIsKnownByItsEnd() throws IOException {
    shell.write("l", ("ORC" + "alice".repeat(200) + "\u0082\u00f4\3\3ORC\27").getBytes(ISO_8859_1));

    assertFails(3, "l: its ORC footer is cut off or damaged", readPath("l", ""));
  }

  @ParameterizedTest
  @ValueSource(strings = {"ORCID", "ORC", "Object", "<id>"})
  void textThatOnlyBeginsAlikeIsRead(String column) throws IOException {
    shell.write("l.xls", column + "\t<b>\tk\nx\ty\t1\n");

    assertOutput("name\none\n", readPath("l.xls", "--select name"));
  }
}
