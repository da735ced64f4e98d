package dev.joist.pipeline;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

@Tag("runners")
@EnabledIfSystemProperty(named = "joist.runner", matches = "flink")
class FlinkRestartsTest {
  private static final String TYPE = "restart-strategy.type";

  /** Returns the strategy of the next environment, in a context such as flink run sets up. */
  private static Object strategyUnderClient(Map<String, String> given) throws Exception {
    Class<?> context = ByName.type("org.apache.flink.client.program.StreamContextEnvironment");
    ByName.callNullable(
        context,
        "setAsContext",
        ByName.type("org.apache.flink.core.execution.DefaultExecutorServiceLoader")
            .getConstructor()
            .newInstance(),
        ByName.call(ByName.type("org.apache.flink.configuration.Configuration"), "fromMap", given),
        context.getClassLoader(),
        false,
        true);
    try {
      FlinkRestarts.allow();
      Object next = ByName.call(FlinkSlots.environment(), "getExecutionEnvironment");
      return ((Map<?, ?>) ByName.call(ByName.call(next, "getConfiguration"), "toMap")).get(TYPE);
    } finally {
      ByName.callNullable(context, "unsetAsContext");
    }
  }

  @Test
  void tasksAreRestartedUnlessTheSiteSaysOtherwise() throws Exception {
    assertEquals("fixed-delay", strategyUnderClient(Map.of()));
    assertEquals("none", strategyUnderClient(Map.of(TYPE, "none")));
  }
}
