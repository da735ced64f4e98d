package dev.joist.s3;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.matchesPattern;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.cli.Shell;
import dev.joist.cli.Shell.Result;
import dev.joist.format.DuckDb;
import dev.joist.source.lake.DeltaTable;
import dev.joist.source.lake.IcebergTable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** What a user does with S3, on each runner. */
@Tag("s3")
@Tag("runners")
class S3Test {
  private static final String JOINED = "k,a,b\n1,x,p\n2,y,\n";

  @RegisterExtension final Store store = new Store();
  private Shell shell;
  private String join;

  @BeforeEach
  void writeInputs(@TempDir Path folder) {
    shell = new Shell(folder);
    join =
        "join "
            + store.write("l.csv", "k,a\n1,x\n2,y\n")
            + " "
            + store.write("r.csv", "k,b\n1,p\n")
            + " --on k";
  }

  static Result done(Result result) {
    assertEquals(0, result.exit(), result.err());
    return result;
  }

  static String rows(int count, String format) {
    return IntStream.range(0, count).mapToObj(format::formatted).collect(Collectors.joining());
  }

  private static List<String> sorted(String text) {
    return text.lines().sorted().toList();
  }

  @Test
  void tablesWithALogAreReadWhereTheyWereCopiedTo() throws Exception {
    try (DuckDb duck = new DuckDb(shell.path(""))) {
      DeltaTable.writeExample(shell.path("delta"), duck);
      IcebergTable.writeExample(shell.path("iceberg"), duck);
    }
    for (String name : shell.files()) {
      store.write(name, Files.readAllBytes(shell.path(name)));
      Files.delete(shell.path(name));
    }
    String tables =
        "join --on k --how full --select k " + store.uri("delta") + " " + store.uri("iceberg");

    assertEquals("k\n1\n3\n", done(shell.run(tables, "--snapshot=2999-01-01T00:00:00Z")).out());
    assertEquals(2, shell.run(tables, "--left-snapshot=2001-01-01T00:00:00Z").exit());
  }

  @Test
  void rowsRejectsReportsAndTheJobFileAreObjects() {
    store.write("l.csv", "k,a\n1,x\n2,y\n3,too,wide\n");
    String job =
        store.write(
            "jobs/job.yaml",
            """
            inputs: {l: {path: ../l.csv}, r: {path: ../r.csv}}
            joins: [{with: r, on: k}]
            """);
    done(
        shell.run(
            "run " + job.replace("s3:", "s3a:"),
            "--output=" + store.uri("new dir/a+b%ü.csv"),
            "--rejects=" + store.uri("bad.csv"),
            "--report=" + store.uri("report.json")));
    assertEquals(JOINED, store.read("new dir/a+b%ü.csv"));
    assertThat(store.read("bad.csv"), containsString("l.csv,4,"));
    assertThat(store.read("report.json"), matchesPattern("(?s).*\"rejected\" ?: 1.*"));
    assertThat(
        store.keys(),
        contains("bad.csv", "jobs/job.yaml", "l.csv", "new dir/a+b%ü.csv", "r.csv", "report.json"));
  }

  @Test
  void aChainWithItsScratchThereGivesEveryRowInParts() {
    store.write("l.csv", "k,a\n" + rows(20_000, "7,left%d\n") + rows(20_000, "%1$d,left%1$d\n"));
    store.write("r.csv", "k,b\n" + rows(20_000, "%1$d,right%1$d\n"));
    String job =
        store.write(
            "job.yaml",
            """
            inputs: {l: {path: l.csv}, r: {path: r.csv}, s: {path: r.csv}}
            joins:
              - {with: r, on: k, strategy: shuffle}
              - {with: s, on: k, how: semi, strategy: shuffle}
            """);
    done(
        shell.run(
            "run " + job + " --split-size 200000 --task-memory 400000",
            "--temp-dir=" + store.uri("tmp"),
            "--output=" + store.uri("out")));
    Map<String, String> parts = store.directory("out");
    assertEquals("", parts.remove("_SUCCESS"));
    assertEquals(
        sorted(rows(20_000, "7,left%d,right7\n") + rows(20_000, "%1$d,left%1$d,right%1$d\n")),
        parts.values().stream().flatMap(part -> part.lines().skip(1)).sorted().toList());
  }

  @Test
  void parquetAWorkbookAndArchivesAreWrittenAndReadThere() {
    String rights = "k,b\n" + rows(3000, "%1$d,right%1$d\n");
    store.write("r.csv", rights);
    for (String name : List.of("a.parquet", "a.xlsx", "a.csv.gz", "a.json")) {
      done(
          shell.run(
              "join %1$s %1$s --on k --how semi -o %2$s"
                  .formatted(store.uri("r.csv"), store.uri(name))));
      assertEquals(
          rights,
          done(shell.run(
                  "join %s %s --on k --how semi".formatted(store.uri(name), store.uri("r.csv"))))
              .out(),
          name);
    }
  }

  @Test
  void overwritingADirectoryLeavesOnlyTheNewParts() {
    store.write("out/part-00000.csv", "old");
    store.write("out/part-00007.csv", "old");
    store.write("out/_SUCCESS", "");
    store.write("out-2/part-00000.csv", "a neighbour");
    assertEquals(2, shell.run(join, "-o", store.uri("out")).exit());
    done(shell.run(join, "-o", store.uri("out"), "--overwrite"));
    assertEquals(Map.of("_SUCCESS", "", "part-00000.csv", JOINED), store.directory("out"));
    assertEquals("a neighbour", store.read("out-2/part-00000.csv"));
  }

  @Test
  void partitionFoldersAreWrittenAndReadBack() {
    done(shell.run(join, "--partition-by=a", "-o", store.uri("out")));
    assertEquals(
        Set.of("_SUCCESS", "a=x/part-00000.csv", "a=y/part-00000.csv"),
        store.directory("out").keySet());
    assertEquals(
        "k,b,a\n1,p,x\n2,,y\n",
        done(shell.run(
                "join %s %s --on a --how semi".formatted(store.uri("out"), store.uri("l.csv"))))
            .out());
  }

  @Test
  void anOutputNeverReplacesAnInputOrOtherFiles() {
    store.write("out/notes.txt", "mine");
    assertThat(
        shell.run(join, "--overwrite", "-o", store.uri("x/../l.csv").replace("s3:", "s3a:")).err(),
        containsString("never replaced"));
    assertThat(
        shell.run(join, "--overwrite", "-o", store.uri("out")).err(),
        containsString("holds notes.txt"));
    assertThat(store.keys(), contains("l.csv", "out/notes.txt", "r.csv"));
  }
}
