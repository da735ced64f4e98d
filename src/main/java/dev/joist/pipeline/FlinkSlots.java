package dev.joist.pipeline;

import org.apache.beam.sdk.options.PipelineOptions;

/** The slots of a Flink job, which are as many as its parallelism. */
final class FlinkSlots {
  private static final String OPTIONS = "flink.FlinkPipelineOptions";

  private FlinkSlots() {}

  static Class<?> environment() {
    return ByName.type("org.apache.flink.streaming.api.environment.StreamExecutionEnvironment");
  }

  /** Whether {@code flink run} started this program. */
  static boolean isUnderClient() {
    return !(Boolean) ByName.call(environment(), "areExplicitEnvironmentsAllowed");
  }

  static Slots of(PipelineOptions options) {
    Object master = ByName.option(options, OPTIONS, "FlinkMaster");
    int asked = (Integer) ByName.option(options, OPTIONS, "Parallelism");
    boolean underClient = master.equals("[auto]") && isUnderClient();
    if (!underClient && (master.equals("[auto]") || master.equals("[local]"))) {
      return Slots.embedded(asked > 0 ? asked : Runners.localParallelism());
    }
    if (asked <= 0 && underClient) {
      // That of flink run -p, or else the cluster's parallelism.default.
      Object context = ByName.call(environment(), "getExecutionEnvironment");
      asked = (Integer) ByName.call(context, "getParallelism");
    }
    return asked > 0 ? new Slots(true, asked, Slots.UNKNOWN.heapBytes()) : Slots.UNKNOWN;
  }
}
