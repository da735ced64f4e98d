package dev.joist.pipeline.task;

import java.io.IOException;
import java.lang.ref.SoftReference;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Large values, such as a broadcast's table, that one task loads for all those of its JVM. No
 * runner shares what a task builds. Thread-safe.
 */
public final class SharedValues {
  private final Map<String, Slot> slots = new ConcurrentHashMap<>();

  private final Holding holding;

  /** For how long a value is kept. */
  enum Holding {
    /** So it is loaded only once. */
    UNTIL_RELEASED,
    /** For a remote worker, since nothing tells it that a run is over. */
    WHILE_HEAP_LASTS
  }

  SharedValues(Holding holding) {
    this.holding = holding;
  }

  private final class Slot {
    private Supplier<@Nullable Object> value = () -> null;
    private boolean impossible;

    synchronized <T> Optional<T> get(Class<T> type, IOSupplier<Optional<T>> loader)
        throws IOException {
      Optional<T> held = Optional.ofNullable(type.cast(value.get()));
      if (held.isEmpty() && !impossible) {
        held = loader.get();
        impossible = held.isEmpty();
        T loaded = held.orElse(null);
        value =
            holding == Holding.UNTIL_RELEASED
                ? () -> loaded
                : new SoftReference<Object>(loaded)::get;
      }
      return held;
    }
  }

  /** Returns a join's value of a type. If the loader gives none, it is not asked again. */
  public <T> Optional<T> get(int join, Class<T> type, IOSupplier<Optional<T>> loader)
      throws IOException {
    return slots.computeIfAbsent(join + type.getName(), absent -> new Slot()).get(type, loader);
  }

  /** Lets go of a value that no task needs any more. */
  public void release(int join, Class<?> type) {
    slots.remove(join + type.getName());
  }
}
