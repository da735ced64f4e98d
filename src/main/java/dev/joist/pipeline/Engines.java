package dev.joist.pipeline;

import static java.util.Objects.requireNonNullElse;

import dev.joist.job.RunFailedException;
import dev.joist.plan.Workers;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.beam.sdk.options.PipelineOptions;
import org.jspecify.annotations.Nullable;

/** Learns about a runner's workers from its options, by name: the library depends on no runner. */
public final class Engines {
  private static final long MIB = 1 << 20;

  /** What Spark sets aside for itself. Flink needs no more. */
  private static final long ENGINE_HEAP = 300 * MIB;

  private static final long ASSUMED_TASK_MEMORY = 512 * MIB;
  private static final long LEAST_TASK_MEMORY = 16 * MIB;
  private static final int ASSUMED_PARALLELISM = 8;

  /** With less heap than this for each, more threads only make the tasks' tables smaller. */
  private static final long HEAP_PER_THREAD = 96 * MIB;

  private Engines() {}

  /** How many tasks to run at once in this JVM. */
  public static int localParallelism() {
    Runtime runtime = Runtime.getRuntime();
    return (int)
        Math.max(1, Math.min(runtime.availableProcessors(), runtime.maxMemory() / HEAP_PER_THREAD));
  }

  /**
   * The workers that these options lead to.
   *
   * @param taskMemory the heap of one task, if the job states it
   */
  public static Workers workers(PipelineOptions options, @Nullable Long taskMemory) {
    String runner = options.getRunner().getSimpleName();
    boolean direct = runner.equals("DirectRunner");
    if (!direct && isRemote(options)) {
      long memory = requireNonNullElse(taskMemory, remoteTaskMemory());
      return new Workers(true, true, ASSUMED_PARALLELISM, memory);
    }
    int threads =
        direct
            ? (Integer) option(options, "direct.DirectOptions", "TargetParallelism")
            : localParallelism();
    long heap = Runtime.getRuntime().maxMemory() - (direct ? 0 : ENGINE_HEAP);
    // One more share is left for the runner itself.
    long share = Math.max(LEAST_TASK_MEMORY, heap / (threads + 1));
    return new Workers(!direct, false, threads, requireNonNullElse(taskMemory, share));
  }

  static boolean isFlink(PipelineOptions options) {
    return options.getRunner().getSimpleName().contains("Flink");
  }

  private static boolean isRemote(PipelineOptions options) {
    if (isFlink(options)) {
      Object master = option(options, "flink.FlinkPipelineOptions", "FlinkMaster");
      return master.equals("[auto]") ? isUnderFlinkClient() : !master.equals("[local]");
    }
    if (options.getRunner().getSimpleName().contains("Spark")) {
      Object master = option(options, "spark.SparkCommonPipelineOptions", "SparkMaster");
      return !System.getProperty("spark.master", master.toString()).matches("local(\\[.*)?");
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

  /** spark-submit passes its settings on as system properties. */
  private static long remoteTaskMemory() {
    Matcher memory =
        Pattern.compile("(?i)(\\d{1,9})([mg]?)b?")
            .matcher(System.getProperty("spark.executor.memory", ""));
    if (!memory.matches()) {
      return ASSUMED_TASK_MEMORY;
    }
    long heap =
        Long.parseLong(memory.group(1))
            * (memory.group(2).equalsIgnoreCase("g") ? 1024 * MIB : MIB);
    int cores =
        Math.max(
            1,
            Integer.getInteger("spark.executor.cores", Runtime.getRuntime().availableProcessors()));
    return Math.max(LEAST_TASK_MEMORY, (heap - ENGINE_HEAP) / cores);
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
