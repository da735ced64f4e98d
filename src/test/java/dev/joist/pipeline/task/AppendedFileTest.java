package dev.joist.pipeline.task;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.kernel.row.Bytes;
import dev.joist.resources.Workers;
import dev.joist.storage.Location;
import dev.joist.storage.LocationResolver;
import dev.joist.table.FragmentWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class AppendedFileTest {
  private static final int TASKS = 200;

  @TempDir Path folder;

  /** Some tasks give nothing, and some more than can be held. */
  private static byte[] rowsOf(int task) {
    Random random = new Random(task * 7919L);
    byte[] rows = new byte[random.nextInt(4) == 0 ? 0 : random.nextInt(1 << random.nextInt(23))];
    random.nextBytes(rows);
    return rows;
  }

  private static long append(AppendedFile file, int task) throws IOException {
    byte[] rows = rowsOf(task);
    try (FragmentWriter writer = file.open(new TaskOutput.OutputOrder.InTurn(task))) {
      for (int at = 0; at < rows.length; at += 300_000) {
        Bytes batch = new Bytes();
        batch.add(rows, at, Math.min(rows.length, at + 300_000));
        writer.append(batch);
      }
      return writer.finish().fileBytes();
    }
  }

  @Test
  @Timeout(60)
  void tasksThatStartInOrderWriteInOrderHoweverTheyEnd() throws Exception {
    Location staging = LocationResolver.local(folder.toString());
    Workers oneMegabyte = new Workers(Workers.Deployment.LOCAL, 1, 1, 1, 1);
    RunContext run =
        new RunContext(
            "", staging, staging, oneMegabyte, List.of(), new RunContext.BadRowPolicy.Stop());
    ByteArrayOutputStream expected = new ByteArrayOutputStream();
    expected.write('h');
    ExecutorService pool = Executors.newFixedThreadPool(6);
    long reported = 0;

    try (AppendedFile file = new AppendedFile(run, new byte[] {'h'})) {
      List<Future<Long>> tasks =
          IntStream.range(0, TASKS)
              .mapToObj(task -> pool.submit(() -> append(file, task)))
              .toList();
      for (int task = 0; task < TASKS; task++) {
        reported += tasks.get(task).get();
        expected.write(rowsOf(task));
      }
      reported += file.prefix().fileBytes();
    } finally {
      pool.shutdownNow();
    }

    assertArrayEquals(expected.toByteArray(), Files.readAllBytes(folder.resolve("result")));
    assertEquals(expected.size(), reported);
  }
}
