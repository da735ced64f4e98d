package dev.joist.format;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LakeTest extends FormatExamples {
  @Test
  void foldersAreColumnsForParquetOrWhenAskedFor() throws Exception {
    parquet("at=given/y=2024/m=a%2Fb+c/p.parquet", "SELECT 1 AS k");
    shell
        .write("text/y=__HIVE_DEFAULT_PARTITION__/p.csv", "k\n1\n")
        .write("text/y=100%/p.csv", "k\n2\n");

    assertOutput("k,y,m,name\n1,2024,a/b+c,one\n", join("at=given", ""));
    assertOutput("k,m,name\n1,a/b+c,one\n", join("at=given/y=2024/*/*.parquet", ""));
    assertOutput("k,name\n1,one\n", join("at=given", "--partition-columns=false"));
    assertOutput("k,name\n2,two\n1,one\n", join("text", ""));
    assertOutput(
        "k,y,name\n2,100%,two\n1,NULL,one\n",
        join("text", "--partition-columns --output-null NULL"));
    assertOutput("k,y,name\n2,100%,two\n1,,one\n", join("text", "--left-keep y"));
  }

  @Test
  void aFilesOwnColumnWinsOverItsFolder() throws IOException {
    shell.write("l/k=9/z=0/p.csv", "Title\nk,a\n1,p\n");

    assertOutput("k,a,name\n1,p,one\n", join("l", ""));
    assertOutput("k,a,z,name\n1,p,0,one\n", join("l", "--partition-columns"));
  }

  @Test
  void whatAFileLacksIsNullButNeverItsKey() throws Exception {
    parquet("l/a.parquet", "SELECT 1 AS k, 5 AS n");
    parquet("l/day=2/b.parquet", "SELECT [true] AS o, 2 AS k");
    parquet("keyless/a.parquet", "SELECT 1 AS k");
    parquet("keyless/b.parquet", "SELECT 1 AS n");

    assertFails(3, "--union-columns", join("l", ""));
    assertOutput(
        "{\"k\":1,\"n\":5,\"o\":null,\"day\":null}\n{\"k\":2,\"n\":null,\"o\":[true],\"day\":\"2\"}\n",
        join("l", "--union-columns --how semi --output-format jsonl"));
    assertFails(3, "keyless/b.parquet has the columns \"n\"", join("keyless", "--union-columns"));
  }

  @Test
  void theFileColumnFollowsQuotedPaddedAndShortRows() throws IOException {
    shell.write("l/a,b.csv", "k,a,b\n\"1\",\"x\"\"y\",z\n2\n");

    assertOutput(
        "k,a,b,f,name\n1,\"x\"\"y\",z,\"l/a,b.csv\",one\n2,,,\"l/a,b.csv\",two\n",
        join("l", "--pad --left-file-column f"));
    assertFails(2, "has a column \"a\" already", join("l", "--left-file-column a"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "parquet", "jsonl", "xlsx"})
  void anyValueGetsAFolderInsideTheOutputAndReadsBack(String format) throws Exception {
    parquet(
        "l.parquet",
        "SELECT 'x' || i AS k, ['../../up', '..', '/', '', NULL, '__HIVE_DEFAULT_PARTITION__', 'a=b%20', 'é +' || chr(10)][i + 1] AS _p, i % 2 AS q FROM range(8) r(i)");

    assertOutput(
        "", join("l.parquet", "--how anti --partition-by _p,q -o ~/out --output-format " + format));

    assertEquals(11, shell.files().size());
    assertTrue(shell.files().contains("out/%5Fp=..%2F..%2Fup/q=0/part-00000." + format));
    assertOutput("", join("out", "--partition-columns --how anti -o ~/back.parquet"));
    assertEquals(
        List.of(),
        duck.differences("SELECT k, _p, q::VARCHAR FROM '~/l.parquet'", "FROM '~/back.parquet'"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "parquet"})
  void largeAndSmallFoldersKeepTheirRowsInOrder(String format) throws Exception {
    duck.run(
        "CREATE TABLE l AS SELECT i AS k, md5(i::VARCHAR) AS a, CASE WHEN i % 100 = 0 OR i > 449000 THEN i % 3 ELSE 0 END AS p FROM range(450000) r(i); COPY l TO '~/l.csv'");

    assertOutput(
        "", join("l.csv", "--partition-by p --split-size 15m -o ~/out --output-format " + format));

    assertEquals(
        List.of(
            "out/_SUCCESS",
            "out/p=0/part-00000.",
            "out/p=0/part-00001.",
            "out/p=1/part-00000.",
            "out/p=2/part-00000."),
        shell.files().stream()
            .filter(name -> name.startsWith("out"))
            .map(name -> name.replace(format, ""))
            .toList());
    assertEquals(
        List.of(),
        duck.differences(
            "SELECT k::INT, a, p, row_number() OVER () FROM (FROM l ORDER BY p, k)",
            "SELECT k::INT, a, p, row_number() OVER () FROM '~/out/*/*." + format + "'"));
  }

  @Test
  void onlyAnEarlierPartitionedResultIsReplaced() throws IOException {
    shell.write("out/k=9/part-00007.csv", "old");

    assertFails(2, "lacks: k=9", join("r.csv", "--overwrite -o ~/out"));
    assertFails(2, "lacks: k=9", join("r.csv", "--partition-by k --overwrite -o ~/out"));
    Files.move(shell.path("out/k=9"), shell.path("out/k=2"));
    assertOutput("", join("r.csv", "--how semi --partition-by k --overwrite -o ~/out"));
    assertEquals(
        List.of("out/_SUCCESS", "out/k=1/part-00000.csv", "out/k=2/part-00000.csv", "r.csv"),
        shell.files());
    shell.write("out/k=1/notes.txt", "mine");
    assertFails(2, "holds k=1/notes.txt", join("r.csv", "--partition-by k --overwrite -o ~/out"));
  }

  @Test
  void partitionsThatCannotBeWrittenAreRefused() throws IOException {
    shell.write("long.csv", "k,a\n1," + "x".repeat(300) + "\n");

    assertFails(2, "writes a directory", join("r.csv", "--partition-by k"));
    assertFails(2, "leaves none", join("r.csv", "--how semi --partition-by k,name -o ~/out"));
    shell.write("in/a=1/p.csv", "k\n1\n");
    assertFails(2, "would become part of input", join("*/*/*.csv", "--partition-by k -o ~/out"));
    assertFails(3, "too long for a folder's name", join("long.csv", "--partition-by a -o ~/out"));
  }
}
