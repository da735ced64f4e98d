package dev.joist.pipeline;

import static java.util.Objects.requireNonNullElse;

import dev.joist.resources.Workers;
import dev.joist.runner.LocalOptions;
import dev.joist.runner.LocalRunner;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptions;
import org.jspecify.annotations.Nullable;

/**
 * Finds out about a runner's workers from its options. It uses reflection, because the library
 * depends on no runner.
 */
public final class Runners {
  private static final long MIB = 1 << 20;

  private static final long BEAM_HEAP_BYTES = 24 * MIB;

  /** With less heap than this for each, more threads only make the tasks' tables smaller. */
  private static final long HEAP_BYTES_PER_THREAD = 96 * MIB;

  /** Local tasks lend each other memory, so they need less. A heap of 1 GB keeps 16 busy. */
  private static final long POOLED_HEAP_BYTES_PER_THREAD = 48 * MIB;

  private static final long UNPOOLED_HEAP_BYTES = 128 * MIB;

  private Runners() {}

  /** Returns an empty pipeline for the runner of these options. */
  static Pipeline newPipeline(PipelineOptions options) {
    return options instanceof LocalOptions local
        ? LocalRunner.newPipeline(local)
        : Pipeline.create(options);
  }

  /** Returns the options that choose Joist's own runner. */
  public static PipelineOptions localOptions() {
    return new LocalOptions(
        threadsFor(
            (Runtime.getRuntime().maxMemory() - UNPOOLED_HEAP_BYTES)
                / POOLED_HEAP_BYTES_PER_THREAD));
  }

  /** How many tasks any other runner is to run at once in this JVM. */
  public static int localParallelism() {
    return threadsFor(Runtime.getRuntime().maxMemory() / HEAP_BYTES_PER_THREAD);
  }

  private static int threadsFor(long affordable) {
    return (int) Math.max(1, Math.min(Runtime.getRuntime().availableProcessors(), affordable));
  }

  /**
   * The workers that these options lead to.
   *
   * @param taskMemoryBytes the heap of one task, if the job states it
   */
  public static Workers workers(PipelineOptions options, @Nullable Long taskMemoryBytes) {
    if (options instanceof LocalOptions local) {
      return inThisJvm(Workers.Deployment.LOCAL, local.threads(), taskMemoryBytes);
    }
    if (options.getRunner().getSimpleName().equals("DirectRunner")) {
      int threads = (Integer) ByName.option(options, "direct.DirectOptions", "TargetParallelism");
      return inThisJvm(Workers.Deployment.DIRECT, threads, taskMemoryBytes);
    }
    Slots slots =
        isFlink(options)
            ? FlinkSlots.of(options)
            : options.getRunner().getSimpleName().contains("Spark")
                ? SparkSlots.of(options)
                : Slots.UNKNOWN;
    if (!slots.remote()) {
      return inThisJvm(Workers.Deployment.EMBEDDED, slots.count(), taskMemoryBytes);
    }
    long memoryBytes = requireNonNullElse(taskMemoryBytes, slots.heapBytes());
    // The table is shared by all the tasks of a worker, which has at least this much.
    long tableBytes = sharedTableBytes(Math.max(memoryBytes, Slots.UNKNOWN.heapBytes()));
    return new Workers(
        Workers.Deployment.CLUSTER,
        slots.count(),
        memoryBytes,
        tableBytes,
        Workers.SMALL_INPUT_BYTES);
  }

  private static Workers inThisJvm(
      Workers.Deployment deployment, int threads, @Nullable Long taskMemoryBytes) {
    long engineBytes = deployment == Workers.Deployment.EMBEDDED ? Slots.ENGINE_HEAP_BYTES : 0;
    long heapBytes = Runtime.getRuntime().maxMemory() - engineBytes;
    // One more share is left for the runner itself.
    long shareBytes = Math.max(Slots.MIN_HEAP_BYTES, heapBytes / (threads + 1));
    long tableBytes = sharedTableBytes(Math.max(heapBytes, Runtime.getRuntime().maxMemory() / 2));
    return new Workers(
        deployment,
        threads,
        requireNonNullElse(taskMemoryBytes, shareBytes),
        tableBytes,
        Workers.SMALL_INPUT_BYTES);
  }

  /** A table must fit the old generation, two thirds of the heap, beside Beam's own objects. */
  private static long sharedTableBytes(long heapBytes) {
    return Math.min(heapBytes * 6 / 10, (heapBytes - BEAM_HEAP_BYTES) * 3 / 4);
  }

  static boolean isFlink(PipelineOptions options) {
    return options.getRunner().getSimpleName().contains("Flink");
  }
}
