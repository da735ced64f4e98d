package dev.joist.source.database;

import dev.joist.job.InvalidJobException;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Finds JDBC drivers, on the class path and in {@code JOIST_CLASSPATH}. */
final class Drivers {
  private static final String CLASSPATH = "JOIST_CLASSPATH";

  /** They are kept, since only one class loader in a JVM may load a driver's native library. */
  private static final Map<String, ClassLoader> LOADERS = new ConcurrentHashMap<>();

  private Drivers() {}

  /** Returns a driver that Joist depends on, without loading any other. */
  static Driver named(String className, String what, String artifact) {
    try {
      return Class.forName(className).asSubclass(Driver.class).getConstructor().newInstance();
    } catch (ReflectiveOperationException absent) {
      throw new InvalidJobException(
          "%s needs %s on the class path. The class %s is missing."
              .formatted(what, artifact, className));
    }
  }

  /** Returns the first driver that takes a URL. */
  static Driver accepting(String url, Map<String, String> environment) throws SQLException {
    ClassLoader loader =
        LOADERS.computeIfAbsent(environment.getOrDefault(CLASSPATH, ""), Drivers::loaderOf);
    try {
      for (Driver driver : ServiceLoader.load(Driver.class, loader)) {
        if (driver.acceptsURL(url)) {
          return driver;
        }
      }
    } catch (ServiceConfigurationError | NoClassDefFoundError unloadable) {
      throw new InvalidJobException(
          "A JDBC driver cannot be loaded: %s. Put all the jars that it needs in %s."
              .formatted(unloadable.getMessage(), CLASSPATH));
    }
    throw new InvalidJobException(
        "No JDBC driver takes %s. Give the path of its driver's jar in %s."
            .formatted(url, CLASSPATH));
  }

  /** Connects, and leaves nothing open if the first steps on the connection fail. */
  static Connection connect(Driver driver, String url, Properties properties, Setup setup)
      throws SQLException {
    Connection connection = driver.connect(url, properties);
    if (connection == null) {
      throw new InvalidJobException(
          "The driver does not understand " + url + ". Check how it is spelled.");
    }
    return setUp(connection, setup);
  }

  /** Closes the connection if the steps fail. */
  static Connection setUp(Connection connection, Setup setup) throws SQLException {
    try {
      setup.on(connection);
      return connection;
    } catch (SQLException failure) {
      connection.close();
      throw failure;
    }
  }

  interface Setup {
    void on(Connection connection) throws SQLException;
  }

  private static ClassLoader loaderOf(String classPath) {
    List<URL> jars = new ArrayList<>();
    for (String entry : classPath.split(File.pathSeparator, -1)) {
      try {
        for (Path jar : jarsOf(entry)) {
          jars.add(jar.toRealPath().toUri().toURL());
        }
      } catch (IOException unreadable) {
        throw new InvalidJobException(
            "%s names %s, which cannot be read. Check the path.".formatted(CLASSPATH, entry));
      }
    }
    return new URLClassLoader(jars.toArray(URL[]::new), Drivers.class.getClassLoader());
  }

  /** As in Java's own class path, a star stands for all the jars of a folder. */
  private static List<Path> jarsOf(String entry) throws IOException {
    if (!entry.endsWith("*")) {
      return entry.isEmpty() ? List.of() : List.of(Path.of(entry));
    }
    try (Stream<Path> files = Files.list(Path.of(entry.substring(0, entry.length() - 1)))) {
      return files.filter(file -> file.toString().endsWith(".jar")).sorted().toList();
    }
  }
}
