package dev.joist.s3;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.Processes;
import dev.joist.cli.Shell;
import dev.joist.format.DuckDb;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** What is shipped has all that S3 needs. */
@Tag("s3")
class ArchiveOnS3IT {
  @RegisterExtension final Store store = new Store();
  @RegisterExtension final Processes processes = new Processes();

  @Test
  void theUnpackedArchiveJoinsParquetThereWithAWorkbook(@TempDir Path folder) throws Exception {
    Shell shell = new Shell(folder).write("r.csv", "k,b\n1,x\n");
    S3Test.done(shell.run("join ~/r.csv ~/r.csv --on k --how semi -o ~/r.xlsx"));
    processes.succeed(
        Processes.command(
            folder, "tar", "xzf", System.getProperty("joist.archive"), "--strip-components=1"));
    try (DuckDb duck = new DuckDb(folder)) {
      duck.run("COPY (SELECT 1 AS k, 2.50 AS price) TO '~/l.parquet'");
      String left = store.write("l.parquet", Files.readAllBytes(shell.path("l.parquet")));
      ProcessBuilder join =
          Processes.command(
              folder,
              folder.resolve("bin/joist"),
              "join",
              left,
              "r.xlsx",
              "--on",
              "k",
              "-o",
              store.uri("out.parquet"));
      join.environment().put("XDG_CACHE_HOME", folder.resolve("cache").toString());
      processes.succeed(join);
      shell.write("out.parquet", store.bytes("out.parquet"));
      assertEquals(List.of("1|2.50|x"), duck.rows("FROM '~/out.parquet'"));
    }
  }
}
