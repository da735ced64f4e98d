package dev.joist.table.file;

import static java.util.Objects.requireNonNullElseGet;

import dev.joist.kernel.row.Bytes;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;

/**
 * The page buffers of one reader or writer. They live long enough to be costly to collect, so they
 * are reused from one row group to the next, and from one task to the next. For one thread.
 */
public final class PageBuffers {
  private final Pool pool;
  private List<Bytes> buffers;
  private int used;

  /**
   * The buffers of finished tasks. They are softly referenced, since nothing tells a worker that a
   * run is over.
   */
  public static final class Pool {
    private final Deque<SoftReference<List<Bytes>>> spare = new ConcurrentLinkedDeque<>();
  }

  public PageBuffers(Pool pool) {
    this.pool = pool;
    SoftReference<List<Bytes>> left = pool.spare.poll();
    buffers = requireNonNullElseGet(left == null ? null : left.get(), ArrayList::new);
  }

  /**
   * Returns an empty buffer. After {@link #recycle}, the same buffers come back in the same order.
   */
  public Bytes next() {
    if (used == buffers.size()) {
      buffers.add(new Bytes(0));
    }
    Bytes buffer = buffers.get(used++);
    buffer.clear();
    return buffer;
  }

  /** Makes all buffers available again, at the end of a row group. */
  public void recycle() {
    used = 0;
  }

  /** Returns the buffers to the pool. None of them may be used afterwards. */
  public void release() {
    if (!buffers.isEmpty()) {
      pool.spare.push(new SoftReference<>(buffers));
      buffers = new ArrayList<>();
      used = 0;
    }
  }
}
