package dev.joist.table.file;

import static java.util.Objects.requireNonNullElseGet;

import dev.joist.kernel.row.Bytes;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;

/**
 * The buffers of one reader's or writer's pages. They live long enough to be costly garbage, so
 * each row group has those of the one before, and each task those of an earlier one. For one
 * thread.
 */
public final class PageBuffers {
  private final Pool pool;
  private List<Bytes> buffers;
  private int used;

  /** The buffers that tasks have left. Soft, since nothing tells a worker that a run is over. */
  public static final class Pool {
    private final Deque<SoftReference<List<Bytes>>> spare = new ConcurrentLinkedDeque<>();
  }

  public PageBuffers(Pool pool) {
    this.pool = pool;
    SoftReference<List<Bytes>> left = pool.spare.poll();
    buffers = requireNonNullElseGet(left == null ? null : left.get(), ArrayList::new);
  }

  /** Returns an empty one. Asked in the same order, it gives the same ones. */
  public Bytes next() {
    if (used == buffers.size()) {
      buffers.add(new Bytes(0));
    }
    Bytes buffer = buffers.get(used++);
    buffer.clear();
    return buffer;
  }

  /** Takes them all back, at the end of a row group. */
  public void recycle() {
    used = 0;
  }

  /** Leaves them to another task. None that it gave may be used after this. */
  public void release() {
    if (!buffers.isEmpty()) {
      pool.spare.push(new SoftReference<>(buffers));
      buffers = new ArrayList<>();
      used = 0;
    }
  }
}
