package dev.joist.example;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.matchesPattern;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.storage.Archives;
import dev.joist.storage.Packing;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OutputPathsTest extends Examples {
  private static final String LEFT = "k\n1\n2\n";

  @ParameterizedTest
  @CsvSource({
    "out.csv,NONE,','",
    "new/out.tsv,NONE,'\t'",
    "out.csv.gz,GZIP,','",
    "out.tsv.bz2,BZIP2,'\t'",
    "out.zst,ZSTD,','"
  })
  void theEndOfANameChoosesDelimiterAndPacking(String name, Packing packing, String delimiter)
      throws IOException {
    assertOutput("", read(LEFT, "--split-size 2 -o ~/" + name));

    byte[] written = Archives.unpack(packing, Files.readAllBytes(shell.path(name)));
    assertEquals(NAMES.replace(",", delimiter), new String(written, UTF_8));
    assertThat(shell.files(), containsInAnyOrder("l.csv", "r.csv", name));
  }

  @ParameterizedTest
  @CsvSource({"out,out", "out.d/,out.d"})
  void aNameWithNoExtensionOrWithASlashIsADirectoryOfParts(String name, String folder)
      throws IOException {
    assertOutput("", read(LEFT, "--split-size 2 -o ~/" + name));

    assertThat(
        shell.files(),
        contains("l.csv", folder + "/_SUCCESS", folder + "/part-00000.csv", "r.csv"));
    assertEquals(NAMES, shell.read(folder + "/part-00000.csv"));
  }

  @Test
  void everyPartOfALargeResultHasTheHeaderSoThatTheDirectoryReadsBack() throws IOException {
    String rows = ("1," + "x".repeat(1000) + "\n").repeat(3000);

    assertOutput("", read("k,a\n" + rows, "--how semi --split-size 1m -o ~/out"));

    assertThat(shell.files(), hasItem("out/part-00001.csv"));
    assertOutput("k,a\n" + rows, readPath("out", "--how semi"));
  }

  @Test
  void anEmptyResultStillHasItsHeaderInAPart() throws IOException {
    assertOutput("", read(LEFT, "--how anti -o ~/out"));

    assertEquals("k\n", shell.read("out/part-00000.csv"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"--output", "--left-unmatched", "--right-unmatched"})
  void anExistingFileIsReplacedOnlyWithOverwrite(String option) throws IOException {
    shell.write("old.csv", "old");

    assertWrongRequest(
        "old.csv exists. Use --overwrite to replace it.", read(LEFT, option + " ~/old.csv"));
    assertEquals("old", shell.read("old.csv"));

    assertEquals(0, read(LEFT, "--overwrite " + option + " ~/old.csv").exit());
    assertThat(shell.read("old.csv"), matchesPattern("(?s)k[,\n].*"));
  }

  @Test
  void overwriteLeavesNoPartOfTheOldDirectory() throws IOException {
    shell.write("out/part-00007.csv", "old").write("out/_SUCCESS", "");

    assertOutput("", read(LEFT, "-o ~/out --overwrite"));

    assertThat(shell.files(), contains("l.csv", "out/_SUCCESS", "out/part-00000.csv", "r.csv"));
  }

  @Test
  void aFailedRunLeavesTheOldOutputAndPublishesNoUnmatchedRows() throws IOException {
    shell.write("out.csv", "old");

    assertEquals(
        3, read("k\n3\n1,x\n", "-o ~/out.csv --overwrite --left-unmatched ~/u.csv").exit());

    assertEquals("old", shell.read("out.csv"));
    assertThat(shell.files(), contains("l.csv", "out.csv", "r.csv"));
  }

  @Test
  void aDirectoryThatHoldsOtherFilesIsNeverReplaced() throws IOException {
    shell.write("out/notes.txt", "mine");

    assertWrongRequest(
        "out holds notes.txt, which is no part of a result, so even --overwrite does not replace"
            + " it. Choose another output.",
        read(LEFT, "-o ~/out --overwrite"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"-o", "--left-unmatched", "--rejects", "--report"})
  void anInputIsNeverWrittenEvenThroughALink(String option) throws IOException {
    Files.createSymbolicLink(shell.path("link.json"), shell.path("r.csv"));

    assertWrongRequest(
        "link.json is or holds a file of input right, which is never replaced. Write somewhere else.",
        read(LEFT, "--overwrite " + option + " ~/link.json"));
  }

  @ParameterizedTest
  @CsvSource({"l,l/out.csv", "l,l/sub/out", "l/*.csv,l/out.csv", "l/**/part-*,l/out"})
  void nothingIsWrittenWhereAnInputWouldReadItNextTime(String input, String output)
      throws IOException {
    shell.write("l/part-1.csv", LEFT);

    assertWrongRequest(
        output + " would become part of input left on the next run. Write somewhere else.",
        readPath(input, "-o ~/" + output));
  }

  @Test
  void anOutputMayStandBesideFilesThatAGlobChooses() throws IOException {
    shell.write("l/a.csv", LEFT);

    assertOutput("", readPath("l/*.csv", "-o ~/l/out.txt"));

    assertEquals(NAMES, shell.read("l/out.txt"));
  }

  @ParameterizedTest
  @CsvSource({"out.csv,out.csv", "out,out/bad.csv"})
  void twoThingsAreNeverWrittenToOnePlace(String output, String rejects) throws IOException {
    assertWrongRequest(
        output
            + " and "
            + rejects
            + " would both be written, and one is or holds the other. Give each its own path.",
        read(LEFT, "-o ~/" + output + " --rejects ~/" + rejects));
  }
}
