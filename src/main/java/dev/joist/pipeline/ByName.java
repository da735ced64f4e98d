package dev.joist.pipeline;

import static java.util.Objects.requireNonNull;

import dev.joist.job.RunFailedException;
import java.lang.reflect.InvocationTargetException;
import java.util.stream.Stream;
import org.apache.beam.sdk.options.PipelineOptions;
import org.jspecify.annotations.Nullable;

/** Calls a runner or its engine by reflection, since the library depends on neither. */
final class ByName {
  private ByName() {}

  /**
   * Returns the value of an option. {@code type} names its interface, relative to {@code
   * org.apache.beam.runners}.
   */
  static Object option(PipelineOptions options, String type, String name) {
    return call(as(options, type), "get" + name);
  }

  static PipelineOptions as(PipelineOptions options, String type) {
    return options.as(type("org.apache.beam.runners." + type).asSubclass(PipelineOptions.class));
  }

  static Class<?> type(String name) {
    try {
      return Class.forName(name);
    } catch (ClassNotFoundException unknown) {
      throw new RunFailedException("This version of the runner has no " + name, unknown);
    }
  }

  /** Calls a method that returns something. */
  static Object call(Object target, String method, Object... arguments) {
    return requireNonNull(callNullable(target, method, arguments));
  }

  /** Calls a method of an object, or a static one of a class. */
  static @Nullable Object callNullable(Object target, String method, Object... arguments) {
    Class<?> type = target instanceof Class<?> named ? named : target.getClass();
    try {
      return Stream.of(type.getMethods())
          .filter(
              one -> one.getName().equals(method) && one.getParameterCount() == arguments.length)
          .findFirst()
          .orElseThrow(() -> new NoSuchMethodException(method))
          .invoke(target, arguments);
    } catch (InvocationTargetException thrown) {
      throw new RunFailedException(
          "The runner failed to start: " + thrown.getCause(), thrown.getCause());
    } catch (ReflectiveOperationException unknown) {
      throw new RunFailedException(
          "This version of the runner has no " + type.getName() + "." + method, unknown);
    }
  }
}
