package dev.joist.table.file;

import static java.util.Objects.requireNonNullElseGet;

import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * The page buffers of one reader or writer. They live long enough to be costly to collect, so they
 * are reused from one row group to the next, and from one task to the next. For one thread.
 */
public final class PageBuffers<T> {
  private final Pool<T> pool;
  private List<T> buffers;
  private int used;

  /**
   * The buffers of finished tasks. They are softly referenced, since nothing tells a worker that a
   * run is over.
   */
  public static final class Pool<T> {
    private final Deque<SoftReference<List<T>>> spare = new ConcurrentLinkedDeque<>();
    private final Supplier<T> maker;
    private final Consumer<T> emptier;

    public Pool(Supplier<T> maker, Consumer<T> emptier) {
      this.maker = maker;
      this.emptier = emptier;
    }
  }

  public PageBuffers(Pool<T> pool) {
    this.pool = pool;
    SoftReference<List<T>> left = pool.spare.poll();
    buffers = requireNonNullElseGet(left == null ? null : left.get(), ArrayList::new);
  }

  /**
   * Returns an empty buffer. After {@link #recycle}, the same buffers come back in the same order.
   */
  public T next() {
    if (used == buffers.size()) {
      buffers.add(pool.maker.get());
    }
    T buffer = buffers.get(used++);
    pool.emptier.accept(buffer);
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
