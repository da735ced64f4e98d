package dev.joist.example;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.cli.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** When rejects, reports and unmatched rows are written, and what they may replace. */
class SideFilesTest extends Examples {
  private static final String GOOD = "k,a\n1,p\n";
  private static final String BAD = "k,a\n1,p\n2,q,extra\n";
  private static final String LOCAL = "--runner local ";

  @ParameterizedTest
  @ValueSource(strings = {"csv", "tsv.gz", "jsonl", "jsonl.gz", "json", "parquet", "xlsx"})
  void rejectsReplaceEarlierRejectsButNoOtherTable(String ending) throws IOException {
    for (String left : List.of(GOOD, BAD, GOOD)) {
      assertEquals(0, read(left, LOCAL + "--rejects ~/bad." + ending).exit());
    }
    assertEquals(0, read(GOOD, LOCAL + "-o ~/mine." + ending).exit());
    byte[] mine = Files.readAllBytes(shell.path("mine." + ending));

    assertWrongRequest(
        "mine."
            + ending
            + " exists, and is no earlier file of rejects. Choose another name, or use --overwrite to replace it.",
        read(GOOD, LOCAL + "--rejects ~/mine." + ending));
    assertArrayEquals(mine, Files.readAllBytes(shell.path("mine." + ending)));
    assertEquals(0, read(GOOD, LOCAL + "--overwrite --rejects ~/mine." + ending).exit());
  }

  @ParameterizedTest
  @CsvSource({
    "json, '{\"status\": \"ok\"}'",
    "json, no JSON",
    "html, <!DOCTYPE html><title>Mine</title>"
  })
  void aReportReplacesAnEarlierReportButNoOtherFile(String ending, String mine) throws IOException {
    String options = LOCAL + "--report ~/report." + ending;
    shell.write("report." + ending, mine);

    Shell.Result refused = read(GOOD, options);

    assertEquals(2, refused.exit());
    assertSays("is no earlier report", refused);
    assertEquals(mine, shell.read("report." + ending));
    assertEquals(0, read(GOOD, options + " --overwrite").exit());
    assertEquals(0, read(GOOD, options).exit());
  }
}
