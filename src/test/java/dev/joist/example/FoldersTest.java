package dev.joist.example;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.cli.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which files of a folder are rows of its table. */
class FoldersTest extends Examples {
  private static final String LOCAL = "--runner local";

  @ParameterizedTest
  @ValueSource(strings = {"t", "t/*/*.csv", "t/**/*.csv"})
  void aPartitionMayStartWithAnUnderscore(String path) throws IOException {
    shell.write("t/_src=a/p.csv", "k\n1\n").write("t/b/p.csv", "k\n2\n");

    assertOutput("k,name\n1,one\n2,two\n", readPath(path, LOCAL));
  }

  @ParameterizedTest
  @ValueSource(strings = {"t", "t/*", "t/*.csv", "t/**/*.csv"})
  void aHiddenFileIsNamedUnlessItIsAMarker(String path) throws IOException {
    for (String name : List.of("a.csv", "_late.csv", "_SUCCESS", ".a.csv.crc", "._a.csv")) {
      shell.write("t/" + name, "k\n1\n");
    }

    Shell.Result result = readPath(path, LOCAL);

    assertOutput("k,name\n1,one\n", result);
    assertThat(result.err(), containsString("are hidden: t/_late.csv.\n"));
  }

  @ParameterizedTest
  @CsvSource({
    "t/_delta_log/00000000000000000000.json, t/d=1, a Delta table",
    "t/.hoodie/hoodie.properties, t/2024/01, a Hudi table",
    "t/_spark_metadata/0, t/d=1, the sink of a Spark stream",
    "t/metadata/00001-7f3a.metadata.json, t/data, an Iceberg table",
    "t/metadata/v2.metadata.json, t/data/d=1, an Iceberg table",
    "t/_started_77, t/d=1, unfinished Databricks write (_started_77)",
    "t/_SUCCESS, t/delta_0000002_0000002_0000, Hive ACID table",
    "t/_SUCCESS, t/d=1/base_0000005_v0000011, Hive ACID table"
  })
  void aTableWithALogIsRefusedFromAboveAndWithinButNotFileByFile(
      String marker, String folder, String system) throws IOException {
    shell.write("lake/" + marker, "").write("lake/" + folder + "/p.csv", "k\n1\n");

    String root = system.matches(".*(Delta|Iceberg).*") ? "t/*" : "t";

    for (String path : List.of("", root, "t/**/*.csv", folder, folder + "/*.csv")) {
      Shell.Result refused = readPath("lake/" + path, LOCAL);
      assertEquals(2, refused.exit(), path);
      assertSays(system, refused);
    }
    assertOutput("k,name\n1,one\n", readPath("lake/" + folder + "/p.csv", LOCAL));
  }

  @Test
  void foldersThatOnlyResembleSuchTablesAreRead() throws IOException {
    shell
        .write("t/delta_20240101_20240131/p.csv", "k\n1\n")
        .write("t/metadata/sales.metadata.json", "{}")
        .write("t/_started_5", "")
        .write("t/_committed_5", "")
        .write("t/beside/_delta_log/0.json", "{}");

    assertOutput("k,name\n1,one\n", readPath("t/*/*.csv", LOCAL));
  }

  @Test
  void whereTestsAFilesOwnColumnAndOnlyOtherwiseItsFolder() throws IOException {
    shell
        .write("t/s=done/a.csv", "k\n\0\0not,read\n")
        .write("t/s=done/b.csv", "k,s\n1,open\n3,done\n")
        .write("t/s=open/a.csv", "k,s\n2,open\n4,done\n");

    Shell.Result result = readPath("t", LOCAL + " --left-where s=open");

    assertOutput("k,s,name\n1,open,one\n2,open,two\n", result);
    assertSays("--where left 1 file unread, such as t/s=done/a.csv.", result);
  }

  @Test
  void aHiddenMemberOfAnArchiveIsNamedToo() throws IOException {
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(shell.path("l.zip")))) {
      for (String name : List.of("a.csv", "_late.csv", "__MACOSX/._a.csv")) {
        zip.putNextEntry(new ZipEntry(name));
        zip.write("k\n1\n".getBytes(UTF_8));
      }
    }

    assertSays("are hidden: l.zip/_late.csv.\n", readPath("l.zip", LOCAL + " --member *.csv"));
  }
}
