package dev.joist.pipeline.task;

import dev.joist.kernel.row.Bytes;
import dev.joist.storage.Location;
import dev.joist.storage.OffsetWriter;
import dev.joist.storage.blob.Blob;
import dev.joist.table.Fragment;
import dev.joist.table.FragmentWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * The one staged file of a result, to which tasks append their rows, so that no byte is copied
 * again. Each reports the bytes that it added, and the driver checks their sum against the file's
 * size: rows of a task that failed or ran twice can never be published. Thread-safe.
 *
 * <p>A task reserves its offsets under the lock, and writes outside it.
 *
 * <p>Tasks that must keep an order take turns. Rows that come too early are held, and written when
 * all earlier tasks have ended. A task waits only if too many are held already, which needs a
 * runner that starts tasks in their order.
 */
public final class AppendedFile implements Closeable {
  private static final String NAME = "result";
  private static final int BUFFER_BYTES = 256 << 10;

  private final WritableByteChannel channel;
  private final OffsetWriter writer;
  private final int prefixBytes;

  // All the fields below are guarded by this object's lock.

  /** Outside the heap, since Java would copy the rows there anyway to write them. */
  private final Deque<ByteBuffer> freeBuffers = new ArrayDeque<>();

  private long unmadeBuffers;
  private long reservedBytes;

  /** The rows of the tasks that ended before their turn. */
  private final Map<Long, Deque<ByteBuffer>> endedEarly = new HashMap<>();

  /** The first task whose rows have not all been given their offsets. */
  private volatile long turn;

  AppendedFile(RunContext run, byte[] prefix) throws IOException {
    Location file = run.staging().child(NAME);
    // An earlier pipeline of this run may have left it.
    file.delete();
    channel = file.storage().create(file.path());
    writer = OffsetWriter.of(channel);
    prefixBytes = prefix.length;
    reservedBytes = prefix.length;
    unmadeBuffers = run.workers().maxHeldOutputBytes() / BUFFER_BYTES;
    try {
      writer.write(ByteBuffer.wrap(prefix), 0);
    } catch (IOException failure) {
      IOUtils.closeQuietly(channel);
      throw failure;
    }
  }

  /** Returns the fragment that stands for what the file began with. */
  public Fragment prefix() {
    return fragment(prefixBytes);
  }

  private static Fragment fragment(long bytes) {
    return new Fragment(new Blob.Stored(NAME, 0, bytes), bytes, Fragment.Form.APPENDED);
  }

  /**
   * Returns the writer of a task. A task that takes turns must close it even if it writes nothing,
   * since that passes the turn on.
   */
  FragmentWriter open(TaskOutput.OutputOrder place) {
    return new Appender(place);
  }

  /** Returns the offset for held rows, and so many bytes after them. */
  private synchronized long reserve(Deque<ByteBuffer> held, int moreBytes) {
    long offset = reservedBytes;
    for (ByteBuffer rows : held) {
      reservedBytes += rows.position();
    }
    reservedBytes += moreBytes;
    return offset;
  }

  /** Writes held rows, and returns the offset after them. */
  private long writeHeld(Deque<ByteBuffer> held, long offset) throws IOException {
    long at = offset;
    while (!held.isEmpty()) {
      ByteBuffer rows = held.remove().flip();
      writer.write(rows, at);
      at += rows.limit();
      giveBack(rows.clear());
    }
    return at;
  }

  private synchronized void giveBack(ByteBuffer buffer) {
    freeBuffers.push(buffer);
    notifyAll();
  }

  /** Waits for an empty buffer, or returns null if the task's turn comes first. */
  private synchronized @Nullable ByteBuffer borrow(long task) throws InterruptedIOException {
    try {
      while (turn < task && freeBuffers.isEmpty() && unmadeBuffers == 0) {
        wait();
      }
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
    if (turn == task) {
      return null;
    }
    if (freeBuffers.isEmpty()) {
      unmadeBuffers--;
      return ByteBuffer.allocateDirect(BUFFER_BYTES);
    }
    return freeBuffers.pop();
  }

  /**
   * Ends a task. If it is not yet the task's turn, its rows are left for an earlier task to write.
   * Otherwise it writes its own rows, and those of the following tasks that have already ended.
   */
  private void end(long task, Deque<ByteBuffer> held) throws IOException {
    long offset;
    synchronized (this) {
      if (turn < task) {
        endedEarly.put(task, held);
        return;
      }
      long next = task + 1;
      for (; endedEarly.containsKey(next); next++) {
        held.addAll(endedEarly.remove(next));
      }
      offset = reserve(held, 0);
      turn = next;
      notifyAll();
    }
    writeHeld(held, offset);
  }

  private final class Appender implements FragmentWriter {
    private final TaskOutput.OutputOrder place;
    private final Deque<ByteBuffer> held = new ArrayDeque<>();
    private long bytes;

    Appender(TaskOutput.OutputOrder place) {
      this.place = place;
    }

    @Override
    public void append(Bytes rows) throws IOException {
      bytes += rows.size();
      int at = place instanceof TaskOutput.OutputOrder.InTurn ? holdUntilTurn(rows) : 0;
      if (at < rows.size()) {
        long offset = writeHeld(held, reserve(held, rows.size() - at)) - at;
        // In pieces, since Java keeps a buffer as large as the largest write of each thread.
        for (; at < rows.size(); at += BUFFER_BYTES) {
          int length = Math.min(BUFFER_BYTES, rows.size() - at);
          writer.write(ByteBuffer.wrap(rows.array(), at, length), offset + at);
        }
      }
    }

    /** Buffers rows until it is this task's turn, and returns how many bytes it buffered. */
    private int holdUntilTurn(Bytes rows) throws InterruptedIOException {
      int at = 0;
      while (at < rows.size() && turn < place.order()) {
        if (held.isEmpty() || !held.getLast().hasRemaining()) {
          ByteBuffer empty = borrow(place.order());
          if (empty == null) {
            break;
          }
          held.add(empty);
        }
        int length = Math.min(held.getLast().remaining(), rows.size() - at);
        held.getLast().put(rows.array(), at, length);
        at += length;
      }
      return at;
    }

    @Override
    public Fragment finish() {
      return fragment(bytes);
    }

    @Override
    public void close() throws IOException {
      if (place instanceof TaskOutput.OutputOrder.InTurn) {
        end(place.order(), held);
      }
    }
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
