package dev.joist;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.stringContainsInOrder;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.cli.Main;
import dev.joist.cli.Shell;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class BadTextInSmallHeapTest {
  @RegisterExtension final Processes processes = new Processes();

  @ParameterizedTest
  @CsvSource({"16m,open for more than 16 MiB", "256m,never closed"})
  void aStrayQuoteIsBadDataEvenIfTheHeapCannotHoldTheRestOfTheFile(
      String limit, String reason, @TempDir Path folder) throws IOException, InterruptedException {
    Shell.Result result =
        join(
            folder,
            "k,a\n" + "1,x\n".repeat(1_000) + "0,\"oops\n" + "1,aaaaaaa\n".repeat(4_000_000),
            limit);

    assertThat(result.err(), stringContainsInOrder("l.csv, line 1002: a quote", reason));
    assertEquals(3, result.exit());
  }

  @Test
  void soIsAHeaderFarPastTheLimitOnColumns(@TempDir Path folder)
      throws IOException, InterruptedException {
    Shell.Result result = join(folder, "k" + ",column".repeat(1_500_000) + "\n", "16m");

    assertThat(result.err(), stringContainsInOrder("l.csv, line 1", "limit of 65,536 columns"));
    assertEquals(3, result.exit());
  }

  private Shell.Result join(Path folder, String left, String limit)
      throws IOException, InterruptedException {
    new Shell(folder).write("l.csv", left).write("r.csv", "k\n1\n");
    return processes.run(
        Processes.command(
            folder,
            Processes.JAVA,
            "-Xmx64m",
            "-XX:+UseParallelGC",
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            Main.class.getName(),
            "join",
            "l.csv",
            "r.csv",
            "--on=k",
            "--max-record-size=" + limit));
  }
}
