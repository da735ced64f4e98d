package dev.joist.kernel.fingerprint;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Work in a few parts, each of which is done once, by whichever thread first needs the whole. */
final class SharedWork {
  private final IntConsumer work;
  private final AtomicInteger next = new AtomicInteger();
  private final boolean[] done;
  private final Object[] locks;

  SharedWork(int parts, IntConsumer work) {
    this.work = work;
    done = new boolean[parts];
    locks = Stream.generate(Object::new).limit(parts).toArray();
  }

  /** Does the parts that no thread has begun, and waits for the others. */
  void finish() {
    for (int part = next.getAndIncrement(); part < done.length; part = next.getAndIncrement()) {
      finish(part);
    }
    IntStream.range(0, done.length).forEach(this::finish);
  }

  private void finish(int part) {
    synchronized (locks[part]) {
      if (!done[part]) {
        work.accept(part);
        done[part] = true;
      }
    }
  }
}
