package dev.joist.pipeline;

import java.lang.reflect.Array;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.beam.sdk.options.PipelineOptions;
import org.jspecify.annotations.Nullable;

/** The slots of a Spark application: from its settings, or else from its executors. */
public final class SparkSlots {
  private static final String COMMON_OPTIONS = "spark.SparkCommonPipelineOptions";
  private static final String CONTEXTS =
      "org.apache.beam.runners.spark.translation.SparkContextFactory";
  private static final Pattern LOCAL = Pattern.compile("local(?:\\[(?:(\\d+)|\\*).*)?");
  private static final Pattern MEMORY = Pattern.compile("(?i)(\\d{1,12})([kmgt]?)b?");

  /**
   * Unless its cores are set, a standalone executor takes all that its worker has. Too few slots
   * only cost time, but too much memory for each fails the join, so each is guessed on its safe
   * side.
   */
  private static final int FEW_WORKER_CORES = 4;

  private static final int MANY_WORKER_CORES = 64;

  /** A limit on executors may be far above what any cluster has. */
  private static final int MAX_SLOTS = 4096;

  /** What YARN and Kubernetes start unless they are told otherwise. */
  private static final int USUAL_EXECUTORS = 2;

  private static final Duration MAX_WAIT = Duration.ofSeconds(30);

  /** Executors that were started together register within about this time of each other. */
  private static final Duration SETTLING = Duration.ofSeconds(2);

  private SparkSlots() {}

  static Slots of(PipelineOptions options) {
    Object context = providedContext(options);
    String master = context == null ? master(options) : ByName.call(context, "master").toString();
    Matcher local = LOCAL.matcher(master);
    if (local.matches()) {
      return Slots.embedded(
          local.group(1) != null
              ? Integer.parseInt(local.group(1))
              : master.equals("local") ? 1 : Runtime.getRuntime().availableProcessors());
    }
    Properties settings = new Properties();
    settings.putAll(System.getProperties());
    int executors = context == null ? 0 : executors(context);
    if (context != null && executors > 0) {
      // All the registered cores, unless spark.default.parallelism says otherwise.
      int cores = (Integer) ByName.call(context, "defaultParallelism");
      settings.putIfAbsent("spark.executor.instances", Integer.toString(executors));
      if (!settings.containsKey("spark.default.parallelism")) {
        settings.putIfAbsent("spark.cores.max", Integer.toString(cores));
        settings.putIfAbsent(
            "spark.executor.cores", Integer.toString(Math.max(1, cores / executors)));
      }
    }
    return of(master, settings);
  }

  private static String master(PipelineOptions options) {
    return System.getProperty(
        "spark.master", ByName.option(options, COMMON_OPTIONS, "SparkMaster").toString());
  }

  private static @Nullable Object providedContext(PipelineOptions options) {
    return ByName.call(sparkOptions(options), "getUsesProvidedSparkContext").equals(true)
        ? ByName.call(ByName.type(CONTEXTS), "getSparkContext", sparkOptions(options))
        : null;
  }

  private static PipelineOptions sparkOptions(PipelineOptions options) {
    return ByName.as(options, "spark.SparkPipelineOptions");
  }

  /** Returns the number of executors. Spark lists the driver among them, so one is subtracted. */
  private static int executors(Object context) {
    return Array.getLength(
            ByName.call(
                ByName.call(ByName.call(context, "sc"), "statusTracker"), "getExecutorInfos"))
        - 1;
  }

  /**
   * Returns the slots that a cluster gives an application, by Spark's own defaults.
   *
   * @param settings Spark's, which spark-submit passes on as system properties
   */
  static Slots of(String master, Properties settings) {
    boolean standalone = master.startsWith("spark:");
    int cores = number(settings, "spark.executor.cores", standalone ? FEW_WORKER_CORES : 1);
    int mostCores =
        standalone
            ? number(
                settings,
                "spark.executor.cores",
                Math.min(MANY_WORKER_CORES, number(settings, "spark.cores.max", MANY_WORKER_CORES)))
            : cores;
    int taskCores = number(settings, "spark.task.cpus", 1);
    int executors =
        isDynamic(settings)
            ? number(settings, "spark.dynamicAllocation.maxExecutors", 0)
            : standalone ? 0 : number(settings, "spark.executor.instances", USUAL_EXECUTORS);
    long slots =
        executors > 0
            ? (long) executors * (cores / taskCores)
            : number(settings, "spark.cores.max", 0) / taskCores;
    return new Slots(
        true,
        slots > 0
            ? (int) Math.min(slots, MAX_SLOTS)
            : number(settings, "spark.default.parallelism", Slots.UNKNOWN.count()),
        heapBytes(settings, Math.max(1, mostCores / taskCores)));
  }

  private static boolean isDynamic(Properties settings) {
    return Boolean.parseBoolean(
        settings.getProperty("spark.dynamicAllocation.enabled", "").strip());
  }

  /** Spark itself complains of a setting that is no number. */
  private static int number(Properties settings, String name, int usual) {
    String given = settings.getProperty(name, "").strip();
    return given.matches("[1-9]\\d{0,8}") ? Integer.parseInt(given) : usual;
  }

  private static long heapBytes(Properties settings, int tasksOfExecutor) {
    Matcher memory = MEMORY.matcher(settings.getProperty("spark.executor.memory", "1g").strip());
    if (!memory.matches()) {
      return Slots.UNKNOWN.heapBytes();
    }
    String unit = memory.group(2).isEmpty() ? "m" : memory.group(2).toLowerCase(Locale.ROOT);
    long heapBytes = Long.parseLong(memory.group(1)) << (10 * (1 + "kmgt".indexOf(unit)));
    return Math.max(Slots.MIN_HEAP_BYTES, (heapBytes - Slots.ENGINE_HEAP_BYTES) / tasksOfExecutor);
  }

  /**
   * Starts Spark before the job is planned, if the slots cannot be known until the executors
   * register. That is so on a standalone cluster, which gives an application every free core.
   * Returns an action that stops Spark again.
   */
  public static Runnable connectIfNeeded(PipelineOptions options) throws InterruptedException {
    Properties settings = System.getProperties();
    if (!master(options).startsWith("spark:")
        || isDynamic(settings)
        || (settings.containsKey("spark.cores.max")
            && settings.containsKey("spark.executor.cores"))) {
      return () -> {};
    }
    PipelineOptions spark = sparkOptions(options);
    ByName.callNullable(
        ByName.type("org.apache.beam.runners." + COMMON_OPTIONS), "prepareFilesToStage", spark);
    Object context = ByName.call(ByName.type(CONTEXTS), "getSparkContext", spark);
    ByName.callNullable(ByName.type(CONTEXTS), "setProvidedSparkContext", context);
    ByName.callNullable(spark, "setUsesProvidedSparkContext", true);
    Instant limit = Instant.now().plus(MAX_WAIT);
    for (int seen = 0; Instant.now().isBefore(limit); Thread.sleep(100)) {
      if (executors(context) > seen) {
        seen = executors(context);
        limit = Instant.now().plus(SETTLING);
      }
    }
    return () -> ByName.callNullable(context, "stop");
  }
}
