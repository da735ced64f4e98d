package dev.joist.property;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.matchesPattern;
import static org.hamcrest.Matchers.oneOf;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.joist.cli.Shell;
import dev.joist.storage.codec.Archives;
import dev.joist.storage.codec.Codec;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.Tag;
import net.jqwik.api.statistics.Statistics;
import net.jqwik.api.statistics.StatisticsReport;

@PropertyDefaults(shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
@StatisticsReport(onFailureOnly = true)
@Tag("slow")
class RandomDamageTest {
  private static final String HEADER = "id,a,b\r\n";
  private static final String JOIN =
      "join ~/l.csv ~/r.csv --on id -o ~/out.csv --rejects ~/bad.csv --report ~/report.json"
          + " --drop-missing --split-size ";
  private static final List<String> JUNK =
      List.of("", "\"", "\"\"", ",", ",,", "\n", "\r", "\n\n", "\n,", "\0", "\u00FF", "\u00C3");

  @Property(tries = 40, seed = "5")
  void damagedTextGivesTheRowsThatAReferenceReadsOrIsRefusedAsItPredicts(@ForAll long seed)
      throws IOException {
    Draw draw = new Draw(seed);
    try (Folder folder = Folder.create()) {
      StringBuilder bytes = new StringBuilder(new String(sound(draw, folder), ISO_8859_1));
      for (int blows = 1 + draw.below(4); blows > 0; blows--) {
        int at = HEADER.length() + draw.below(bytes.length() - HEADER.length() + 1);
        int lost = draw.oneIn(15) ? bytes.length() : draw.below(3);
        bytes.replace(at, at + lost, draw.of(JUNK));
      }
      String damaged = bytes.toString();

      Shell.Result result = join(folder, damaged.getBytes(ISO_8859_1), 30 + draw.below(600));

      ReferenceReader expected = new ReferenceReader(damaged.substring(HEADER.length()), 3);
      if (expected.isRefused()) {
        assertEquals(3, result.exit(), damaged);
        assertRefusedInOneLine(result, folder);
        return;
      }
      assertEquals(0, result.exit(), result.err());
      assertEquals(expected.rows, Table.read(folder.file("out.csv")).rows());
      assertEquals(expected.rejected, Table.read(folder.file("bad.csv")).rows().size());
      JsonNode left =
          new ObjectMapper().readTree(folder.file("report.json").toFile()).at("/inputs/left");
      assertEquals(
          List.of(expected.rows.size(), expected.rejected, expected.blank, expected.dropped),
          Stream.of("rows", "rejected", "blank", "dropped")
              .map(fate -> left.get(fate).asInt())
              .toList());
    }
  }

  @Property(tries = 10, seed = "7")
  void aDamagedHeaderLosesNoRowUnseen(@ForAll long seed) throws IOException {
    Draw draw = new Draw(seed);
    try (Folder folder = Folder.create()) {
      StringBuilder bytes = new StringBuilder(new String(sound(draw, folder), ISO_8859_1));
      int at = draw.below(HEADER.length());
      String damaged = bytes.replace(at, at + draw.below(3), draw.of(JUNK)).toString();

      Shell.Result result = join(folder, damaged.getBytes(ISO_8859_1), 30 + draw.below(600));

      if (result.exit() != 0) {
        assertThat(result.err(), result.exit(), oneOf(2, 3));
        assertRefusedInOneLine(result, folder);
        return;
      }
      JsonNode left =
          new ObjectMapper().readTree(folder.file("report.json").toFile()).at("/inputs/left");
      assertEquals(
          new ReferenceReader(damaged, 3).records - 1,
          Stream.of("rows", "rejected", "blank", "dropped")
              .mapToInt(fate -> left.get(fate).asInt())
              .sum());
    }
  }

  @Property(tries = 30, seed = "6")
  void anArchiveGivesAllItsRowsOrIfDamagedIsBadData(@ForAll long seed) throws IOException {
    Draw draw = new Draw(seed);
    try (Folder folder = Folder.create()) {
      Codec codec = draw.of(List.of(Codec.GZIP, Codec.BZIP2, Codec.ZSTD));
      byte[] compressed = Archives.compress(codec, sound(draw, folder));
      boolean intact = draw.oneIn(4);
      // The first bytes are spared: without them it is no archive.
      compressed[10 + draw.below(compressed.length - 10)] ^=
          (byte) (intact ? 0 : 1 << draw.below(8));

      Shell.Result result = join(folder, compressed, 1000);

      if (intact || result.exit() == 0) {
        assertEquals(0, result.exit(), result.err());
        assertEquals(Table.read(folder.file("sound.csv")), Table.read(folder.file("out.csv")));
      } else {
        assertEquals(3, result.exit(), result.err());
        assertRefusedInOneLine(result, folder);
      }
    }
  }

  private static byte[] sound(Draw draw, Folder folder) throws IOException {
    List<List<String>> rows =
        IntStream.range(0, 5 + draw.below(20))
            .mapToObj(id -> List.of("" + id, draw.text(), draw.text()))
            .toList();
    new Table(List.of("id", "a", "b"), rows).write(folder.file("sound.csv"));
    return Files.readAllBytes(folder.file("sound.csv"));
  }

  private static Shell.Result join(Folder folder, byte[] left, int splitSize) throws IOException {
    Shell.Result result =
        new Shell(folder.path())
            .write("l.csv", left)
            .write("r.csv", "id\n1\n")
            .run(JOIN + splitSize);
    requireSomeSuccesses(result);
    return result;
  }

  /** Fails the property, after its last try, if nearly all of its files were refused. */
  private static void requireSomeSuccesses(Shell.Result result) {
    Statistics.label("joined")
        .collect(result.exit() == 0)
        .coverage(joined -> joined.check(true).count(count -> count >= 3));
  }

  private static void assertRefusedInOneLine(Shell.Result result, Folder folder) {
    assertThat(result.err(), matchesPattern("joist: [^\n]*l\\.csv[^\n]*\n"));
    assertThat("an output exists", Files.exists(folder.file("out.csv")), is(false));
  }
}
