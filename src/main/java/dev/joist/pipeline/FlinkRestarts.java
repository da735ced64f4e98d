package dev.joist.pipeline;

import java.lang.reflect.Field;
import java.util.Map;
import org.slf4j.LoggerFactory;

/**
 * Lets a join outlive a lost task manager. Flink restarts nothing in a job without checkpoints, and
 * Beam applies its own option for retries only to streaming jobs.
 */
public final class FlinkRestarts {
  private static final String STRATEGY = "restart-strategy";

  /** The delay is the time that a cluster has to bring another task manager up. */
  private static final Map<String, String> USUAL =
      Map.of(
          STRATEGY + ".type", "fixed-delay",
          STRATEGY + ".fixed-delay.attempts", "3",
          STRATEGY + ".fixed-delay.delay", "10 s");

  private FlinkRestarts() {}

  /**
   * Gives each job that this {@code flink run} submits a strategy, unless its settings have one.
   * That is for the command to do: a program that uses the library may have other jobs.
   */
  public static void allow() {
    if (!FlinkSlots.isUnderClient()) {
      return;
    }
    Object context = ByName.call(FlinkSlots.environment(), "getExecutionEnvironment");
    try {
      // Beam makes an environment of its own, and each starts from a copy of these settings.
      Field field = context.getClass().getDeclaredField("clusterConfiguration");
      field.setAccessible(true);
      Object settings = field.get(context);
      Map<?, ?> given = (Map<?, ?>) ByName.call(settings, "toMap");
      if (given.keySet().stream().noneMatch(key -> key.toString().startsWith(STRATEGY))) {
        for (Map.Entry<String, String> setting : USUAL.entrySet()) {
          settings
              .getClass()
              .getMethod("setString", String.class, String.class)
              .invoke(settings, setting.getKey(), setting.getValue());
        }
      }
    } catch (ReflectiveOperationException otherVersion) {
      LoggerFactory.getLogger(FlinkRestarts.class)
          .warn("This Flink restarts tasks only if {}.type is set.", STRATEGY);
    }
  }
}
