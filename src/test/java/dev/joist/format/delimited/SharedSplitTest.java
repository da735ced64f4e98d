package dev.joist.format.delimited;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertIterableEquals;

import dev.joist.cli.Shell;
import dev.joist.example.Examples;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A packed file that several threads parse reads as its plain text does on one. */
class SharedSplitTest extends Examples {
  private static final String HEADER = "k,row,note\n";
  private static final List<String> NOTES =
      List.of("", "plain", "\"a, b\"", "\"two\nlines\"", "\"said \"\"so\"\"\"", "żółć");

  /** Several blocks of text, with blank lines, repeated headers and rows that are too long. */
  private static String text(Random random, int rows, boolean hasBadRows) {
    StringBuilder text = new StringBuilder(HEADER);
    for (int row = 0; row < rows; row++) {
      text.append(random.nextInt(4)).append(',').append(row).append(',');
      text.append(NOTES.get(random.nextInt(NOTES.size())));
      switch (random.nextInt(3_000)) {
        case 0 -> text.append('\n');
        case 1 -> text.append('\n').append(HEADER.strip());
        case 2 -> text.append(hasBadRows ? ",more" : "");
        default -> {}
      }
      text.append('\n');
    }
    return text.toString();
  }

  private static byte[] gzip(String... members) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    for (String member : members) {
      try (OutputStream out = new GZIPOutputStream(packed)) {
        out.write(member.getBytes(UTF_8));
      }
    }
    return packed.toByteArray();
  }

  private Shell.Result join(byte[] left, String options) throws IOException {
    shell.write("l.csv", left);
    return readPath("l.csv", "--runner local --overwrite " + options);
  }

  private void assertReadsAs(String text, byte[] packed, String splitSize) throws IOException {
    Shell.Result plain = join(text.getBytes(UTF_8), "--rejects ~/bad.csv");
    String rejects = shell.read("bad.csv");

    Shell.Result shared = join(packed, "--rejects ~/bad.csv --split-size " + splitSize);

    assertEquals(0, shared.exit(), shared.err());
    assertIterableEquals(plain.lines(), shared.lines());
    assertEquals(rejects, shell.read("bad.csv"));
    assertThat(
        shell
            .run("explain join ~/l.csv ~/r.csv --on k --runner local --split-size " + splitSize)
            .out(),
        containsString("Parsing one packed file on several threads: applied"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"2k", "70k", "400k"})
  void itHasTheSameRowsOrderAndRejects(String splitSize) throws IOException {
    String text = text(new Random(splitSize.hashCode()), 90_000, true);

    assertReadsAs(text, gzip(text), splitSize);
  }

  @Test
  void soHasAFileInAnotherEncoding() throws IOException {
    String text = text(new Random(1), 40_000, true);

    assertReadsAs(text, text.getBytes(UTF_16), "50k");
  }

  @Test
  void aTextThatIsFarLongerThanItsStartSuggestsIsReadWhole() throws IOException {
    String start = text(new Random(2), 90_000, true);
    String rest = "1,0,the same row again and again\n".repeat(150_000);

    assertReadsAs(start + rest, gzip(start, rest), "100k");
  }

  @Test
  void aValueThatLooksLikeManyRowsMisleadsNoSplit() throws IOException {
    String text =
        text(new Random(3), 9_000, true) + "1,2,\"" + "2,3,inside\n".repeat(9_000) + "\"\n2,4,z\n";

    assertReadsAs(text, gzip(text), "8k");
  }

  @Test
  void theFirstBadRowIsNamedByItsLine() throws IOException {
    String text =
        text(new Random(4), 60_000, false) + "1,2,3,4\n" + "1,2,3\n".repeat(9_000) + "1\n";

    Shell.Result plain = join(text.getBytes(UTF_8), "");

    assertEquals(3, plain.exit());
    assertEquals(plain, join(gzip(text), "--split-size 20k"));
  }

  @Test
  void anArchiveThatIsCutShortGivesNoRows() throws IOException {
    byte[] packed = gzip(text(new Random(5), 300_000, false));
    byte[] cut = Arrays.copyOf(packed, packed.length - 1_000);

    Shell.Result alone = join(cut, "--split-size 1g");

    assertEquals(3, alone.exit());
    assertEquals(alone, join(cut, "--split-size 100k"));
  }
}
