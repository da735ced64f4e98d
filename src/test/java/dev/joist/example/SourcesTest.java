package dev.joist.example;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.cli.Shell;
import dev.joist.storage.codec.Archives;
import dev.joist.storage.codec.Codec;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class SourcesTest extends Examples {
  private static final String ONE = "k,name\n1,one\n";

  @Test
  void aDirectoryMeansItsFilesAndThoseBelowByNameLessHiddenOnes() throws IOException {
    shell.write("l/b/part.csv", "a;k\ny;2\n").write("l/a.csv", "k,a\n1,x\n");
    shell.write("l/c.csv", "").write("l/d.csv", "\uFEFFk,a\n1,z\n");
    shell.write("l/_SUCCESS", "junk").write("l/.a.csv.crc", "junk").write("l/_logs/x", "junk");

    assertOutput("k,a,name\n1,x,one\n2,y,two\n1,z,one\n", readPath("l", ""));
  }

  @Test
  void aPartWithOnlyEmptyCellsIsAnEmptyTableAmongOthers() throws IOException {
    shell.write("l/a.csv", "k\n1\n").write("l/b.csv", ",,\r\n,,\r\n");

    Shell.Result result = readPath("l", "");

    assertOutput(ONE, result);
    assertSays("left: 2 blank rows skipped.", result);
  }

  @Test
  void partsWithOtherNamesAreRefused() throws IOException {
    shell.write("l/a.csv", "k,a\n1,x\n").write("l/b.csv", "k,b\n2,y\n");

    assertBadData(
        "l/b.csv has the columns \"k\", \"b\", but l/a.csv has \"k\", \"a\". The files of one input"
            + " need the same names: choose among them with a glob, or use --union-columns.",
        readPath("l", ""));
  }

  @Test
  void aGlobChoosesFilesAtAnyDepth() throws IOException {
    shell.write("l/a.csv", "k\n1\n").write("l/x/y/b.csv", "k\n2\n").write("l/c.txt", "k\n3\n");

    assertOutput(ONE, readPath("l/*.csv", ""));
    assertOutput(ONE + "2,two\n", readPath("l/**/*.csv", ""));
  }

  @Test
  void aGlobMayNegateAndItsBracesMayHoldSlashes() throws IOException {
    shell.write("l/a/p0", "k\n3\n").write("l/a/p1", "k\n1\n").write("l/b/c/p2", "k\n2\n");
    shell.write(
        "job.yaml",
        "{inputs: {l: {path: l, files: 'p[^0]', exclude: '{b/c,x}/*'}, r: {path: r.csv}}, joins:"
            + " [{with: r, on: k}]}");

    assertOutput(ONE + "2,two\n", readPath("l/{a,b/c}/p[^0]", ""));
    assertOutput(ONE, shell.run("run ~/job.yaml"));
  }

  @Test
  void anUnfinishedUploadIsRefusedWhereverItWouldBeRead() throws IOException {
    shell.write("l/a.csv", "k\n1\n").write("l/b.csv._COPYING_", "k\n2");

    for (String path : new String[] {"l", "l/*", "l/*.csv"}) {
      assertWrongRequest(
          "l/b.csv._COPYING_ is an upload that has not finished. Wait for it, or remove it if it"
              + " failed.",
          readPath(path, ""));
    }
    assertOutput(ONE, readPath("l/a*", ""));
  }

  @Test
  void aFileThatExistsIsNeverTakenForAGlob() throws IOException {
    shell.write("l[1].csv", "k\n1\n").write("l1.csv", "k\n2\n");

    assertOutput(ONE, readPath("l[1].csv", ""));
  }

  @Test
  void findingNoFileIsAWrongRequest() throws IOException {
    shell.write("l/_SUCCESS", "");

    assertWrongRequest("x.csv does not exist. Check the path.", readPath("x.csv", ""));
    assertWrongRequest("No file matches *.tsv. Check the pattern.", readPath("*.tsv", ""));
    assertWrongRequest(
        "Input left has no file in l. In a directory, names that start with . or _ are left out.",
        readPath("l", ""));
  }

  @Test
  void anUnfinishedDirectoryIsReadOnlyThroughAGlob() throws IOException {
    shell.write("l/part-0", "k\n1\n").write("l/_temporary/0/part-1", "k\n2\n");

    assertWrongRequest(
        "l has _temporary and no _SUCCESS, so its writer has not finished. To read it anyway, give"
            + " the glob 'l/*'.",
        readPath("l", ""));
    assertOutput(ONE, readPath("l/*", ""));
  }

  @Test
  void foldersNamedLikeValuesAreMentioned() throws IOException {
    shell.write("l/year=2024/part-0.csv", "k\n1\n");

    Shell.Result result = readPath("l", "");

    assertOutput(ONE, result);
    assertSays(
        "left: the values in folder names such as year=2024 are columns only with --partition-columns.",
        result);
  }

  @Test
  void aFileUriIsRead() throws IOException {
    shell.write("my file.csv", "k\n1\n");

    assertOutput(ONE, shell.run("join " + shell.path("my file.csv").toUri() + " ~/r.csv --on k"));
  }

  @Test
  void standardInputMayBeCompressedAndMayBeBothSides() throws IOException {
    InputStream standard = System.in;
    System.setIn(new ByteArrayInputStream(Archives.compress(Codec.GZIP, ONE.getBytes(UTF_8))));
    try {
      assertOutput("k,name,name_right\n1,one,one\n", shell.run("join - - --on k"));
    } finally {
      System.setIn(standard);
    }
  }

  @Test
  void pipesAreReadAndWritten() throws Exception {
    Path in = shell.path("in");
    Path out = shell.path("out");
    assertEquals(0, new ProcessBuilder("mkfifo", in.toString(), out.toString()).start().waitFor());
    FutureTask<String> otherEnds =
        new FutureTask<>(
            () -> {
              Files.writeString(in, "k\n1\n");
              return Files.readString(out);
            });
    Thread thread = new Thread(otherEnds);
    thread.setDaemon(true);
    thread.start();

    assertOutput("", readPath("in", "-o ~/out"));
    assertEquals(ONE, otherEnds.get());
  }

  @ParameterizedTest
  @EnumSource(names = {"GZIP", "BZIP2", "ZSTD", "XZ", "FRAMED_LZ4"})
  void anArchiveOfSeveralMembersIsKnownByItsFirstBytes(Codec codec) throws IOException {
    ByteArrayOutputStream members = new ByteArrayOutputStream();
    members.write(Archives.compress(codec, "k\n1\n".getBytes(UTF_8)));
    members.write(Archives.compress(codec, "2\n".getBytes(UTF_8)));
    shell.write("l.csv", members.toByteArray());

    assertOutput(ONE + "2,two\n", readPath("l.csv", ""));
  }

  @ParameterizedTest
  @CsvSource({"GZIP,gzip", "BZIP2,bzip2", "ZSTD,zstd"})
  void aCutOffArchiveIsNeverAShorterTable(Codec codec, String name) throws IOException {
    String rows =
        IntStream.range(0, 50_000)
            .mapToObj(k -> k + "\n")
            .collect(Collectors.joining("", "k\n", ""));
    byte[] whole = Archives.compress(codec, rows.getBytes(UTF_8));
    shell.write("l.csv", Arrays.copyOf(whole, whole.length - 5));

    assertBadData(
        "l.csv: its " + name + " data is cut off or damaged. Fetch or compress it again.",
        readPath("l.csv", "--rejects ~/bad.csv"));
  }

  @Test
  void textMayBeginLikeParquet() throws IOException {
    assertOutput("PAR1,k,name\nx,1,one\n", read("PAR1,k\nx,1\n", ""));
  }

  @Test
  void zstdWithTheLongestWindowIsRead() throws IOException {
    // A frame with no content size, a window of 2 GiB, and one last raw block of four bytes.
    shell.write("l.zst", HexFormat.of().parseHex("28b52ffd" + "00a8" + "210000" + "6b0a310a"));

    assertOutput("k,name\n1,one\n", readPath("l.zst", ""));
  }
}
