package dev.joist.resources;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.kernel.parallel.ParallelMap;
import java.io.IOException;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class MemoryPoolTest {
  private final MemoryPool pool = new MemoryPool(100, 8);

  @Test
  void aTaskGetsWhatItNeedsUpToHalfOfThePool() throws IOException {
    try (MemoryPool.Loan loan = pool.newLoan()) {
      loan.renew(150);
      assertEquals(200, loan.bytes());
      assertFalse(loan.suffices(250));

      loan.renew(5_000);
      assertEquals(400, loan.bytes());
      assertTrue(loan.suffices(5_000));
    }
  }

  @Test
  @Timeout(60)
  void tasksThatBorrowAtOnceAllEndAndNeverHoldMoreThanThePool() throws IOException {
    AtomicLong held = new AtomicLong();

    ParallelMap.forEachPart(
        16,
        16,
        task -> {
          Random random = new Random(task);
          try (MemoryPool.Loan loan = pool.newLoan()) {
            for (int partition = 0; partition < 200; partition++) {
              loan.renew(random.nextInt(600));
              assertTrue(held.addAndGet(loan.bytes()) <= 800);
              Thread.yield();
              held.addAndGet(-loan.bytes());
            }
          }
        });
  }
}
