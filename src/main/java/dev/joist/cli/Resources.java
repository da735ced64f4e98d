package dev.joist.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;

/** Properties files that are packed with the command. */
final class Resources {
  private Resources() {}

  static Map<String, String> properties(String name) {
    Properties properties = new Properties();
    try (InputStream in = requireNonNull(Resources.class.getResourceAsStream(name), name)) {
      properties.load(in);
    } catch (IOException damagedJar) {
      throw new UncheckedIOException(damagedJar);
    }
    Map<String, String> sorted = new TreeMap<>();
    properties.stringPropertyNames().forEach(key -> sorted.put(key, properties.getProperty(key)));
    return sorted;
  }
}
