package dev.joist.pipeline;

import static java.util.Objects.requireNonNullElse;

import dev.joist.job.RunFailedException;
import dev.joist.plan.resources.Workers;
import dev.joist.runner.LocalOptions;
import dev.joist.runner.LocalRunner;
import java.util.Locale;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptions;
import org.jspecify.annotations.Nullable;

/** Learns about a runner's workers from its options, by name: the library depends on no runner. */
public final class Runners {
  private static final long MIB = 1 << 20;

  /** What Spark sets aside for itself. Flink needs no more. */
  private static final long ENGINE_HEAP_BYTES = 300 * MIB;

  private static final long BEAM_HEAP_BYTES = 24 * MIB;

  private static final long ASSUMED_TASK_BYTES = 512 * MIB;
  private static final long MIN_TASK_BYTES = 16 * MIB;
  private static final int ASSUMED_PARALLELISM = 8;
  private static final int ASSUMED_EXECUTOR_CORES = 4;

  /** With less heap than this for each, more threads only make the tasks' tables smaller. */
  private static final long HEAP_BYTES_PER_THREAD = 96 * MIB;

  private Runners() {}

  /** Returns an empty pipeline for the runner of these options. */
  static Pipeline newPipeline(PipelineOptions options) {
    return options instanceof LocalOptions local
        ? LocalRunner.newPipeline(local)
        : Pipeline.create(options);
  }

  /** Returns the options that choose Joist's own runner. */
  public static PipelineOptions localOptions() {
    return new LocalOptions(localParallelism());
  }

  /** How many tasks to run at once in this JVM. */
  public static int localParallelism() {
    Runtime runtime = Runtime.getRuntime();
    return (int)
        Math.max(
            1,
            Math.min(runtime.availableProcessors(), runtime.maxMemory() / HEAP_BYTES_PER_THREAD));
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
      int threads = (Integer) option(options, "direct.DirectOptions", "TargetParallelism");
      return inThisJvm(Workers.Deployment.DIRECT, threads, taskMemoryBytes);
    }
    if (!isRemote(options)) {
      return inThisJvm(Workers.Deployment.EMBEDDED, localParallelism(), taskMemoryBytes);
    }
    long memoryBytes = requireNonNullElse(taskMemoryBytes, remoteTaskBytes(options));
    // The table is shared by all the tasks of a worker, which has at least this much.
    long tableBytes = sharedTableBytes(Math.max(memoryBytes, ASSUMED_TASK_BYTES));
    return new Workers(
        Workers.Deployment.CLUSTER,
        ASSUMED_PARALLELISM,
        memoryBytes,
        tableBytes,
        Workers.SMALL_INPUT_BYTES);
  }

  private static Workers inThisJvm(
      Workers.Deployment deployment, int threads, @Nullable Long taskMemoryBytes) {
    long engineBytes = deployment == Workers.Deployment.EMBEDDED ? ENGINE_HEAP_BYTES : 0;
    long heapBytes = Runtime.getRuntime().maxMemory() - engineBytes;
    // One more share is left for the runner itself.
    long shareBytes = Math.max(MIN_TASK_BYTES, heapBytes / (threads + 1));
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

  private static boolean isRemote(PipelineOptions options) {
    if (isFlink(options)) {
      Object master = option(options, "flink.FlinkPipelineOptions", "FlinkMaster");
      return master.equals("[auto]") ? isUnderFlinkClient() : !master.equals("[local]");
    }
    if (isSpark(options)) {
      return !sparkMaster(options).matches("local(\\[.*)?");
    }
    return true;
  }

  private static boolean isUnderFlinkClient() {
    return !(Boolean)
        call(
            "org.apache.flink.api.java.ExecutionEnvironment",
            "areExplicitEnvironmentsAllowed",
            null);
  }

  private static boolean isSpark(PipelineOptions options) {
    return options.getRunner().getSimpleName().contains("Spark");
  }

  private static String sparkMaster(PipelineOptions options) {
    Object master = option(options, "spark.SparkCommonPipelineOptions", "SparkMaster");
    return System.getProperty("spark.master", master.toString());
  }

  private static long remoteTaskBytes(PipelineOptions options) {
    return isSpark(options)
        ? sparkTaskBytes(sparkMaster(options), System.getProperties())
        : ASSUMED_TASK_BYTES;
  }

  /**
   * Returns an executor's heap for each of its cores, by Spark's own defaults.
   *
   * @param settings Spark's, which spark-submit passes on as system properties
   */
  static long sparkTaskBytes(String master, Properties settings) {
    Matcher memory =
        Pattern.compile("(?i)(\\d{1,12})([kmgt]?)b?")
            .matcher(settings.getProperty("spark.executor.memory", "1g").strip());
    if (!memory.matches()) {
      return ASSUMED_TASK_BYTES;
    }
    String unit = memory.group(2).isEmpty() ? "m" : memory.group(2).toLowerCase(Locale.ROOT);
    long heapBytes = Long.parseLong(memory.group(1)) << (10 * (1 + "kmgt".indexOf(unit)));
    // A standalone executor takes all its worker's cores, of which the driver knows nothing.
    int usualCores = master.startsWith("spark:") ? ASSUMED_EXECUTOR_CORES : 1;
    int cores =
        Integer.parseInt(settings.getProperty("spark.executor.cores", "" + usualCores).strip());
    return Math.max(MIN_TASK_BYTES, (heapBytes - ENGINE_HEAP_BYTES) / Math.max(1, cores));
  }

  private static Object option(PipelineOptions options, String type, String name) {
    return call("org.apache.beam.runners." + type, "get" + name, options);
  }

  private static Object call(String type, String method, @Nullable PipelineOptions options) {
    try {
      Class<?> found = Class.forName(type);
      Object target = options == null ? null : options.as(found.asSubclass(PipelineOptions.class));
      return found.getMethod(method).invoke(target);
    } catch (ReflectiveOperationException unknown) {
      throw new RunFailedException(
          "This version of the runner has no " + type + "." + method, unknown);
    }
  }
}
