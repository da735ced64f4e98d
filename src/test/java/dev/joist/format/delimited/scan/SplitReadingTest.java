package dev.joist.format.delimited.scan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import de.siegmar.fastcsv.reader.CsvReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tag;
import net.jqwik.api.constraints.IntRange;

@Tag("slow")
class SplitReadingTest {
  private static final Dialect CSV = new Dialect(",", false, '"', Dialect.NONE);

  private record Read(long line, List<String> values) {}

  @Provide
  Arbitrary<String> csv() {
    Arbitrary<String> bare =
        textOf(4, "a", " ", "é", "項", "😀", "a\"", "#", "\\", "0123456789abcdef");
    Arbitrary<String> quoted =
        textOf(5, "a", ",", "\"\"", "\n", "\r", "\r\n", "é", "\\").map(text -> '"' + text + '"');
    return Combinators.combine(
            Arbitraries.oneOf(bare, quoted), Arbitraries.of(",", ",", "\n", "\r\n", "\r"))
        .as(String::concat)
        .list()
        .ofMaxSize(15)
        .flatMap(values -> Arbitraries.oneOf(bare, quoted).map(String.join("", values)::concat));
  }

  @Provide
  Arbitrary<String> anyText() {
    return textOf(
        40,
        "a",
        "é",
        ",",
        " ",
        "\t",
        "\"",
        "'",
        "\\",
        "\n",
        "\r",
        "abcdefgh",
        "\uFEFF",
        "\n\uFEFF\"",
        "\uFEFE",
        "\0");
  }

  @Provide
  Arbitrary<Dialect> dialects() {
    return Arbitraries.of(
        CSV,
        new Dialect(",", true, '"', Dialect.NONE),
        new Dialect(",", true, '"', '\\'),
        new Dialect("\t", false, '\'', '\\'),
        new Dialect("whitespace", false, '"', Dialect.NONE),
        new Dialect(",", false, Dialect.NONE, '\\'),
        new Dialect(",", false, Dialect.NONE, '\\').withRowEnd(Dialect.RowEnd.LF),
        new Dialect(",,", false, Dialect.NONE, Dialect.NONE));
  }

  private static Arbitrary<String> textOf(int mostPieces, String... pieces) {
    return Arbitraries.of(pieces).list().ofMaxSize(mostPieces).map(all -> String.join("", all));
  }

  @Property(tries = 200, seed = "1")
  void aFileCutAtAnyOffsetGivesTheValuesAndLinesOfFastCsv(@ForAll("csv") String text)
      throws IOException {
    byte[] bytes = text.getBytes(UTF_8);
    List<Read> expected = byFastCsv(text);
    BoundaryScan survey = new BoundaryScan(CSV);
    for (int cut = 1; cut <= bytes.length; cut++) {
      assertEquals(
          expected, inRanges(bytes, CSV, survey, List.of(0, cut, bytes.length)), "cut at " + cut);
    }
  }

  @Property(tries = 300, seed = "2")
  void aRecordThatStraddlesTheEndOfABufferGivesTheValuesOfFastCsv(
      @ForAll("csv") String text, @ForAll @IntRange(max = 40) int before) throws IOException {
    for (int buffer : List.of(8 << 10, 128 << 10)) {
      String padded = "x".repeat(buffer - before - 1) + "\n" + text + "\nend";
      byte[] bytes = padded.getBytes(UTF_8);
      List<Integer> cuts = List.of(0, bytes.length - 4, bytes.length);
      assertEquals(byFastCsv(padded), inRanges(bytes, CSV, new BoundaryScan(CSV), cuts));
    }
  }

  @Property(tries = 500, seed = "3")
  void anyTextInAnyDialectReadsInSplitsOfAnySizeAsItDoesWhole(
      @ForAll("anyText") String text, @ForAll("dialects") Dialect dialect) throws IOException {
    byte[] bytes = text.getBytes(UTF_8);
    BoundaryScan survey = new BoundaryScan(dialect);
    List<Read> whole = inRanges(bytes, dialect, survey, List.of(0, bytes.length));
    for (int size = 1; size <= 12; size++) {
      List<Integer> cuts = new ArrayList<>();
      for (int cut = 0; cut < bytes.length + size; cut += size) {
        cuts.add(Math.min(cut, bytes.length));
      }
      assertEquals(whole, inRanges(bytes, dialect, survey, cuts), "ranges of " + size);
    }
  }

  private static List<Read> byFastCsv(String text) {
    // Trimming picks the relaxed parser. The strict one loses an LF after a quoted lone CR.
    return CsvReader.builder()
        .trimWhitespacesAroundQuotes(true)
        .skipEmptyLines(false)
        .allowExtraFields(true)
        .allowMissingFields(true)
        .ofCsvRecord(text)
        .stream()
        .map(record -> new Read(record.getStartingLineNumber(), record.getFields()))
        .toList();
  }

  /** Reads each range on its own, knowing only the summaries of those before it. */
  private static List<Read> inRanges(
      byte[] bytes, Dialect dialect, BoundaryScan survey, List<Integer> cuts) throws IOException {
    List<Read> all = new ArrayList<>();
    BoundaryScan.Summary before = BoundaryScan.Summary.EMPTY;
    for (int i = 1; i < cuts.size(); i++) {
      int from = cuts.get(i - 1);
      int to = cuts.get(i);
      TextPosition start =
          from == 0
              ? TextPosition.START
              : survey.firstRecord(open(bytes, from - 1), TextPosition.START, before, from, to);
      if (start != null) {
        scan(new RecordScanner(open(bytes, start.offset()), dialect, start, 0, 1 << 20), to, all);
      }
      int previous = from == 0 ? '\n' : bytes[from - 1];
      before = before.then(survey.summarize(open(bytes, from), previous, to - from));
    }
    return all;
  }

  private static void scan(RecordScanner scanner, int to, List<Read> all) throws IOException {
    try {
      while (scanner.offset() < to && scanner.next()) {
        List<String> values =
            IntStream.range(0, scanner.fields().count()).mapToObj(scanner.fields()::text).toList();
        all.add(new Read(scanner.line(), values));
      }
    } catch (UnreadableTextException unclosed) {
      all.add(new Read(unclosed.line(), List.of()));
    }
  }

  private static InputStream open(byte[] bytes, long offset) {
    return new ByteArrayInputStream(bytes, (int) offset, bytes.length - (int) offset);
  }
}
