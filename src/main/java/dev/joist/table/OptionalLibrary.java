package dev.joist.table;

import dev.joist.job.InvalidJobException;
import java.io.IOException;
import org.apache.commons.io.function.IOSupplier;

/**
 * Names a library that a program has left off its class path, when an input turns out to need it.
 */
public final class OptionalLibrary {
  private OptionalLibrary() {}

  /**
   * Runs the first code that uses a library. That code must lie in another class than the caller,
   * which is loaded without the library.
   *
   * @param what such as "An Avro file"
   * @param artifacts the Maven artifacts that it needs
   */
  public static <T> T use(String what, String artifacts, IOSupplier<T> use) throws IOException {
    try {
      return use.get();
    } catch (NoClassDefFoundError absent) {
      throw new InvalidJobException(
          "%s needs %s on the class path. The class %s is missing."
              .formatted(what, artifacts, String.valueOf(absent.getMessage()).replace('/', '.')));
    }
  }
}
