package dev.joist.pipeline.join;

import dev.joist.job.Side;
import dev.joist.kernel.join.BuildSide;
import dev.joist.kernel.row.Slice;
import dev.joist.physical.JoinSpec;
import dev.joist.pipeline.shuffle.ShuffleElement;
import dev.joist.pipeline.task.RunContext;
import dev.joist.storage.blob.BlobReader;
import dev.joist.storage.blob.Frames;
import java.io.IOException;
import java.lang.ref.SoftReference;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.apache.commons.io.function.IOSupplier;

/** The build sides of broadcasts, loaded once in each JVM: no runner shares what a task builds. */
public final class SharedTables {
  private static final Map<String, Slot> SLOTS = new ConcurrentHashMap<>();

  private SharedTables() {}

  private static final class Slot {
    /** Soft, since nothing tells a remote worker that a run is over. */
    private SoftReference<BuildSide> table = new SoftReference<>(null);

    private boolean oversized;

    synchronized Optional<BuildSide> get(IOSupplier<Optional<BuildSide>> loader)
        throws IOException {
      Optional<BuildSide> held = Optional.ofNullable(table.get());
      if (held.isEmpty() && !oversized) {
        held = loader.get();
        oversized = held.isEmpty();
        table = new SoftReference<>(held.orElse(null));
      }
      return held;
    }
  }

  /**
   * Returns the table of a join, or nothing if it does not fit.
   *
   * @param maxBytes its share of memory; with {@link Long#MAX_VALUE}, it fails if the heap is full
   */
  static Optional<BuildSide> get(
      RunContext run,
      JoinSpec join,
      Side side,
      long maxBytes,
      Supplier<List<ShuffleElement>> blocks)
      throws IOException {
    return SLOTS
        .computeIfAbsent(key(run, join), absent -> new Slot())
        .get(() -> load(run, join, side, maxBytes, blocks.get()));
  }

  private static Optional<BuildSide> load(
      RunContext run, JoinSpec join, Side side, long maxBytes, List<ShuffleElement> blocks)
      throws IOException {
    try (BlobReader reader = new BlobReader(run.scratch())) {
      BuildSide table = join.condition().newBuildSide(side);
      List<Slice> rows = new Frames(reader, ShuffleElement.blocks(blocks)).next();
      return table.tryLoad(rows, maxBytes) ? Optional.of(table) : Optional.empty();
    } catch (OutOfMemoryError full) {
      // The program that calls Joist may hold more of the heap than the limit allows for. What
      // failed was one of the table's few large arrays, and they are all garbage now.
      if (maxBytes < Long.MAX_VALUE) {
        return Optional.empty();
      }
      throw full;
    }
  }

  static void release(RunContext run, JoinSpec join) {
    SLOTS.remove(key(run, join));
  }

  /** Forgets whatever tables a run's pipeline has left. */
  public static void release(RunContext run) {
    SLOTS.keySet().removeIf(key -> key.startsWith(run.id()));
  }

  private static String key(RunContext run, JoinSpec join) {
    return run.id() + "/" + join.number();
  }
}
