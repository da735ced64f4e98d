package dev.joist.kernel.parallel;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;

class ParallelMapTest {
  @Test
  void theFailureIsThatOfTheFirstPartEvenIfItFailsLast() {
    Semaphore laterPartsFailed = new Semaphore(0);
    // The third part starts only once the second has left its thread.
    ParallelMap.Part failing =
        part -> {
          if (part == 0) {
            laterPartsFailed.acquireUninterruptibly(2);
          }
          laterPartsFailed.release();
          throw new IOException("part " + part);
        };

    IOException failure =
        assertThrows(IOException.class, () -> ParallelMap.forEachPart(3, 2, failing));

    assertEquals("part 0", failure.getMessage());
  }
}
