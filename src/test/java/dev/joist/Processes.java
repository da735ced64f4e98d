package dev.joist;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;

import dev.joist.cli.Shell.Result;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Starts a test's processes, keeps what they print, and ends any that outlive the test. */
public final class Processes implements AfterEachCallback {
  /** Only ends a test that hangs. A first build has to download an engine. */
  private static final Duration PATIENCE = Duration.ofMinutes(10);

  public static final String JAVA = System.getProperty("java.home") + "/bin/java";

  private final List<Started> started = new ArrayList<>();
  private final Deque<Path> temporary = new ArrayDeque<>();

  /** A process whose standard input is a pipe from the test. */
  public record Started(Process process, Path out, Path err) {
    /** Closes its standard input, and waits for its end. */
    public Result finish() throws IOException, InterruptedException {
      process.getOutputStream().close();
      return result();
    }

    public Result result() throws IOException, InterruptedException {
      assertTrue(process.waitFor(PATIENCE.toMinutes(), MINUTES), "The process did not end");
      return new Result(process.exitValue(), text(out), text(err));
    }

    public Started feed(String text) throws IOException {
      process.getOutputStream().write(text.getBytes(UTF_8));
      process.getOutputStream().flush();
      return this;
    }

    /** Waits for something that the process does before it ends. */
    public void await(Callable<Boolean> condition) throws Exception {
      Instant limit = Instant.now().plus(PATIENCE);
      while (!condition.call()) {
        if (!process.isAlive() || Instant.now().isAfter(limit)) {
          fail("The process did not get that far: " + text(err));
        }
        Thread.sleep(10);
      }
    }

    private static String text(Path file) throws IOException {
      return new String(Files.readAllBytes(file), UTF_8);
    }
  }

  /** A command in a folder, without the variables that make a JVM print or find a cluster. */
  public static ProcessBuilder command(Path folder, Object... words) {
    ProcessBuilder builder =
        new ProcessBuilder(Stream.of(words).map(Object::toString).toArray(String[]::new));
    builder
        .environment()
        .keySet()
        .removeAll(
            List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "HADOOP_CONF_DIR", "YARN_CONF_DIR"));
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    builder.environment().put("JAVA_OPTS", "-Xmx512m");
    return builder.directory(folder.toFile());
  }

  /** Returns a command that runs a class of the test's class path in a JVM of its own. */
  public static ProcessBuilder java(Path folder, Class<?> main, String... arguments) {
    String classPath =
        Stream.of(System.getProperty("java.class.path").split(":"))
            .map(entry -> new File(entry).getAbsolutePath())
            .collect(Collectors.joining(":"));
    ProcessBuilder command =
        command(
            folder,
            JAVA,
            "-Xmx400m",
            "-XX:TieredStopAtLevel=1",
            "-XX:+IgnoreUnrecognizedVMOptions",
            "--enable-native-access=ALL-UNNAMED",
            "--sun-misc-unsafe-memory-access=allow",
            "-cp",
            classPath,
            main.getName());
    command.command().addAll(List.of(arguments));
    return command;
  }

  /** Gives a command a PATH of every program but these, as links in a new folder. */
  public ProcessBuilder without(ProcessBuilder command, String... programs) throws IOException {
    Path links = temporary(Files.createTempDirectory("joist-test"));
    for (String folder : System.getenv("PATH").split(":")) {
      for (File program : requireNonNullElse(new File(folder).listFiles(), new File[0])) {
        Path link = links.resolve(program.getName());
        if (!List.of(programs).contains(program.getName()) && !Files.isSymbolicLink(link)) {
          temporary(Files.createSymbolicLink(link, program.toPath().toAbsolutePath()));
        }
      }
    }
    command.environment().put("PATH", links.toString());
    return command;
  }

  private Path temporary(Path path) {
    temporary.push(path);
    return path;
  }

  public Started start(ProcessBuilder builder) throws IOException {
    Path out = temporary(Files.createTempFile("joist-test", ".out"));
    Path err = temporary(Files.createTempFile("joist-test", ".err"));
    Process process = builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    started.add(new Started(process, out, err));
    return started.get(started.size() - 1);
  }

  public Result run(ProcessBuilder builder) throws IOException, InterruptedException {
    return start(builder).finish();
  }

  /** Runs a command that must succeed. */
  public Result succeed(ProcessBuilder builder) throws IOException, InterruptedException {
    Result result = run(builder);
    assertTrue(result.exit() == 0, () -> builder.command() + " gave " + result);
    return result;
  }

  @Override
  public void afterEach(ExtensionContext context) throws IOException, InterruptedException {
    for (Started one : started) {
      one.process().descendants().forEach(ProcessHandle::destroyForcibly);
      one.process().destroyForcibly().waitFor();
    }
    started.clear();
    while (!temporary.isEmpty()) {
      Files.delete(temporary.pop());
    }
  }
}
