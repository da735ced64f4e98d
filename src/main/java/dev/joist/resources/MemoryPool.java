package dev.joist.resources;

import java.io.InterruptedIOException;
import java.util.concurrent.Semaphore;

/**
 * The memory for tables, which the tasks of one JVM share. A task usually holds one share. For a
 * large partition it borrows more, and other tasks wait for those. So more threads do not make a
 * partition spill sooner. Thread-safe.
 */
public final class MemoryPool {
  private final long shareBytes;
  private final int mostShares;
  private final Semaphore free;

  /** A pool that lends one task at most half of its shares, so that others can go on. */
  public MemoryPool(long shareBytes, int shares) {
    this.shareBytes = shareBytes;
    mostShares = Math.max(1, shares / 2);
    free = new Semaphore(shares, true);
  }

  /** Returns the loan of a task that holds nothing yet. */
  public Loan newLoan() {
    return new Loan();
  }

  /** What one task holds. */
  public final class Loan implements AutoCloseable {
    private int shares;

    private Loan() {}

    public long bytes() {
      return shares * shareBytes;
    }

    /** Returns whether the pool would lend no more for a need of this size. */
    public boolean suffices(long neededBytes) {
      return shares >= sharesFor(neededBytes);
    }

    private int sharesFor(long neededBytes) {
      return (int) Math.min(mostShares, neededBytes / Math.max(1, shareBytes) + 1);
    }

    /**
     * Gives back what it holds, and then waits for as much of a need as the pool lends. Since
     * nobody waits while holding a share, tasks cannot block each other for ever.
     */
    public void renew(long neededBytes) throws InterruptedIOException {
      close();
      try {
        free.acquire(sharesFor(neededBytes));
        shares = sharesFor(neededBytes);
      } catch (InterruptedException interrupted) {
        Thread.currentThread().interrupt();
        throw new InterruptedIOException();
      }
    }

    @Override
    public void close() {
      free.release(shares);
      shares = 0;
    }
  }
}
