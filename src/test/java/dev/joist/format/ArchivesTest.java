package dev.joist.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.storage.codec.Archives;
import dev.joist.storage.codec.Codec;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchivesTest extends FormatExamples {
  private static final byte[] ONE = "k,a\n1,p\n".getBytes(UTF_8);

  @ParameterizedTest
  @CsvSource({"XZ, xz", "FRAMED_LZ4, lz4", "DEFLATE, deflate", "SNAPPY, snappy", "LZ4, lz4"})
  void everyMemberIsReadAndOneThatIsCutOffIsBadData(Codec codec, String ending) throws IOException {
    byte[] first = Archives.compress(codec, ONE);
    byte[] second = Archives.compress(codec, "2,q\n".getBytes(UTF_8));
    byte[] both = ByteBuffer.allocate(first.length + second.length).put(first).put(second).array();
    String name = "l." + ending;

    shell.write(name, both);
    assertOutput("k,a,name\n1,p,one\n2,q,two\n", join(name, ""));

    for (int length = first.length + 1; length < both.length; length++) {
      shell.write(name, Arrays.copyOf(both, length));
      assertFails(3, "cut off or damaged", join(name, ""));
    }
  }

  @Test
  void xzIsWritten() throws IOException {
    assertOutput("", join("r.csv", "--how semi -o ~/out.csv.xz"));

    assertEquals(
        NAMES,
        new String(
            Archives.decompress(Codec.XZ, Files.readAllBytes(shell.path("out.csv.xz"))), UTF_8));
  }

  @Test
  void membersAreChosenByNameAndMayBeOfAnyFormat() throws Exception {
    parquet("b.parquet", "SELECT 'q' AS a, '2' AS k");
    shell.write(
        "l.zip",
        zip(
            Map.of(
                "data/a.csv.gz",
                Archives.compress(Codec.GZIP, ONE),
                "data/b.parquet",
                Files.readAllBytes(shell.path("b.parquet")),
                "data/.hidden",
                new byte[1],
                "read me",
                new byte[1])));

    assertFails(
        2,
        "holds several files: \"data/a.csv.gz\", \"data/b.parquet\", \"read me\"",
        join("l.zip", ""));
    assertOutput(
        "k,a,from,name\n1,p,l.zip/data/a.csv.gz,one\n2,q,l.zip/data/b.parquet,two\n",
        join("l.zip", "--member data/* --left-file-column from"));
    assertFails(2, "has no member \"*.tsv\"", join("l.zip", "--member *.tsv"));
    assertEquals(List.of("b.parquet", "l.zip", "r.csv"), shell.files());
  }

  @Test
  void aMembersNameNeverDecidesWhereItIsUnpacked() throws IOException {
    shell.write("in/l.zip", zip(Map.of("../../escaped.csv", ONE)));

    assertOutput("k,a,name\n1,p,one\n", join("in/l.zip", "--temp-dir ~/in"));
    assertEquals(List.of("in/l.zip", "r.csv"), shell.files());
  }

  @Test
  void aZipPastItsLimitsOrUnlikeItsDirectoryIsRefused() throws IOException {
    shell.write("bomb.zip", claiming(2_000_000_000, zip(Map.of("l.csv", ONE))));
    shell.write("liar.zip", claiming(4, zip(Map.of("l.csv", ONE))));
    shell.write("nested.zip", zip(Map.of("inner.zip", zip(Map.of("l.csv", ONE)))));
    shell.write("sheet.ods", zip(Map.of("mimetype", new byte[1], "content.xml", new byte[1])));

    assertFails(3, "past the limit of 1 GiB or 200 times its size", join("bomb.zip", ""));
    assertFails(3, "liar.zip: its ZIP data is cut off or damaged", join("liar.zip", ""));
    assertFails(
        3, "nested.zip/inner.zip: it is a ZIP archive inside another", join("nested.zip", ""));
    assertFails(3, "no .xlsx workbook", join("sheet.ods", ""));
  }
}
