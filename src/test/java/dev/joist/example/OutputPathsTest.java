package dev.joist.example;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.matchesPattern;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.cli.Shell;
import dev.joist.storage.codec.Archives;
import dev.joist.storage.codec.Codec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.Inflater;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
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
  void theEndOfANameChoosesDelimiterAndPacking(String name, Codec codec, String delimiter)
      throws IOException {
    assertOutput("", read(LEFT, "--split-size 2 -o ~/" + name));

    byte[] written = Archives.decompress(codec, Files.readAllBytes(shell.path(name)));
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
    String end = option.equals("--report") ? ".json" : ".csv";
    Files.createSymbolicLink(shell.path("soft" + end), shell.path("r.csv"));
    Files.createLink(shell.path("hard" + end), shell.path("r.csv"));

    for (String link : List.of("soft" + end, "hard" + end)) {
      assertWrongRequest(
          link
              + " is or holds a file of input right, which is never replaced. Write somewhere"
              + " else.",
          read(LEFT, "--overwrite " + option + " ~/" + link));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "-o,o.xls,xls",
    "-o,o.ORC/,orc",
    "-o,o.csv.zip,zip",
    "--rejects,o.avro,avro",
    "--left-unmatched,o.xml.gz,xml",
    "--right-unmatched,o.tar.gz,tar"
  })
  void aNameForAnotherFormatOrCodecIsRefused(String option, String name, String ending)
      throws IOException {
    Shell.Result result = read(LEFT, option + " ~/" + name);

    assertEquals(2, result.exit());
    assertSays(name + " is named as ." + ending, result);
  }

  @Test
  void aLinkThatLeadsToNothingYetIsWrittenThrough() throws IOException {
    Files.createSymbolicLink(shell.path("out.csv"), Path.of("today.csv"));

    assertOutput("", read(LEFT, "-o ~/out.csv"));

    assertEquals(NAMES, shell.read("today.csv"));
  }

  @Test
  void aReplacedDirectoryAndItsPartsKeepTheirModeGroupAndOwner() throws IOException {
    List<Path> paths =
        List.of(
            shell.write("out/part-00000.csv", "old").path("out"), shell.path("out/part-00000.csv"));
    List<Object> before = new ArrayList<>();
    for (Path path : paths) {
      Files.setAttribute(path, "unix:mode", Files.isDirectory(path) ? 02750 : 0640);
      if (System.getProperty("user.name").equals("root")) {
        Files.setAttribute(path, "unix:uid", 1);
        Files.setAttribute(path, "unix:gid", 1);
      }
      before.add(Files.readAttributes(path, "unix:mode,uid,gid"));
    }

    assertOutput("", read(LEFT, "-o ~/out --overwrite"));

    assertEquals(NAMES, shell.read("out/part-00000.csv"));
    for (Path path : paths) {
      assertEquals(before.remove(0), Files.readAttributes(path, "unix:mode,uid,gid"));
    }
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aMountPointIsRefusedBeforeTheJoin() throws IOException {
    assertWrongRequest(
        "/proc/ is a mount point, which a result cannot take the place of. Write inside it, such as"
            + " to /proc/result/.",
        read(LEFT, "-o /proc/"));
  }

  @Test
  void aSmallCompressedOutputIsOneMember() throws Exception {
    String text = "k\n" + "1\n".repeat(20_000);
    assertOutput("", read(text, "--how semi --split-size 16k -o ~/out.gz"));

    byte[] packed = Files.readAllBytes(shell.path("out.gz"));
    Inflater firstMember = new Inflater(true);
    firstMember.setInput(packed, 10, packed.length - 10);
    assertEquals(text.length(), firstMember.inflate(new byte[2 * text.length()]));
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
