package dev.joist.s3;

import static dev.joist.s3.S3Test.done;
import static dev.joist.s3.S3Test.rows;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.lessThan;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.cli.Shell;
import dev.joist.cli.Shell.Result;
import dev.joist.format.DuckDb;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** How many requests a join makes, and of what kind. */
@Tag("s3")
class RequestsTest {
  @RegisterExtension final Store store = new Store();
  private Shell shell;
  private FaultProxy proxy;

  @BeforeEach
  void findProxy(@TempDir Path folder) {
    shell = new Shell(folder);
    proxy = store.proxy();
  }

  private int requestsOfShuffle(int rows, int rowBytes) {
    String text = "k,a\n" + rows(rows, "%08d," + "x".repeat(rowBytes - 10) + "\n");
    store.write("l.csv", text);
    proxy.reset();
    done(
        shell.run(
            "join %1$s %1$s --on k --how semi --strategy shuffle --overwrite --task-memory 32000000 -o %2$s --temp-dir %3$s"
                .formatted(store.uri("l.csv"), store.uri("out.csv"), store.uri("tmp"))));
    assertEquals(text.length(), store.bytes("out.csv").length);
    return proxy.requests("").size();
  }

  @Test
  void requestsGrowWithBytesAndNotWithRows() {
    int ofFewRows = requestsOfShuffle(10_000, 2000);
    int ofManyRows = requestsOfShuffle(500_000, 40);
    assertThat(ofFewRows, lessThan(250));
    assertThat(ofManyRows, lessThan(2 * ofFewRows));
    for (FaultProxy.Request read : proxy.requests("GET .*/l.csv")) {
      assertTrue(read.header("Range").orElse("").matches("bytes=\\d+-\\d+"), read.head());
      assertTrue(read.header("If-Match").isPresent(), read.head());
    }
  }

  @Test
  void smallRowGroupsOfParquetShareTheirRequests() throws Exception {
    try (DuckDb duck = new DuckDb(shell.path(""))) {
      duck.run(
          "COPY (SELECT range AS k, md5(range::text) AS a, range * 7 AS b, range % 5 AS c FROM"
              + " range(400000)) TO '~/l.parquet' (ROW_GROUP_SIZE 2048)");
    }
    byte[] file = Files.readAllBytes(shell.path("l.parquet"));
    shell.write("r.csv", "k\n5\n399999\n");
    Result result =
        done(shell.run("join " + store.write("l.parquet", file) + " ~/r.csv --on k --how semi"));
    assertThat(result.lines(), hasSize(3));
    // It has 784 chunks.
    assertThat(proxy.requests("GET .*l.parquet").size(), lessThan(40));
    assertThat(proxy.answeredBytes(), lessThan(3L * file.length));
  }

  @Test
  void aListingIsPagedAndNoFileIsAskedForItsSize() throws IOException {
    IntStream.range(0, 1050)
        .parallel()
        .forEach(i -> store.write("in/%04d.csv".formatted(i), "k\n" + i + "\n"));
    store.write("in/_SUCCESS", "");
    store.write("in/old_$folder$", "");
    shell.write("r.csv", "k\n-1\n");
    assertEquals(
        "k\n" + rows(1050, "%d\n"),
        done(shell.run("join " + store.uri("in") + " ~/r.csv --on k")).out());
    assertThat(proxy.requests("continuation-token"), hasSize(1));
    assertEquals(List.of(), proxy.requests("HEAD .*csv"));
    assertThat(proxy.requests("").size(), lessThan(2 * 1050 + 50));
  }

  @Test
  void largeFragmentsAreJoinedWithinTheStore() throws IOException {
    String text = "k,a\n" + rows(40_000, "%d," + "x".repeat(1000) + "\n");
    shell.write("l.csv", text).write("r.csv", "k\n-1\n");
    done(shell.run("join ~/l.csv ~/r.csv --on k --split-size 21000000 -o " + store.uri("out.csv")));
    assertTrue(text.equals(store.read("out.csv")));
    assertThat(proxy.answeredBytes(), lessThan(6L << 20));
  }
}
