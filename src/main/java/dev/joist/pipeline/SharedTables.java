package dev.joist.pipeline;

import dev.joist.kernel.HashTable;
import dev.joist.plan.Stage;
import dev.joist.storage.BlobReader;
import java.io.IOException;
import java.lang.ref.SoftReference;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.beam.sdk.values.KV;

/**
 * The hash tables of broadcast sides, built once in each JVM: no runner shares what a task builds.
 */
final class SharedTables {
  /** Soft, since nothing tells a remote worker that a run is over. */
  private static final Map<String, Slot> SLOTS = new ConcurrentHashMap<>();

  private SharedTables() {}

  private static final class Slot {
    private SoftReference<HashTable> table = new SoftReference<>(null);

    synchronized HashTable get(Run run, Stage stage, Iterable<KV<Integer, Parcel>> blocks)
        throws IOException {
      HashTable held = table.get();
      if (held == null) {
        held = stage.expansion().newTable(stage.route().broadcastSide());
        try (BlobReader reader = new BlobReader(run.scratch())) {
          held.load(new Frames(reader, Parcel.blocks(BroadcastJoin.values(blocks))).next());
        }
        table = new SoftReference<>(held);
      }
      return held;
    }
  }

  static HashTable get(Run run, Stage stage, Iterable<KV<Integer, Parcel>> blocks)
      throws IOException {
    return SLOTS.computeIfAbsent(key(run, stage), absent -> new Slot()).get(run, stage, blocks);
  }

  static void release(Run run, Stage stage) {
    SLOTS.remove(key(run, stage));
  }

  static void release(String runId) {
    SLOTS.keySet().removeIf(key -> key.startsWith(runId));
  }

  private static String key(Run run, Stage stage) {
    return run.id() + "/" + stage.number();
  }
}
