package dev.joist.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.joist.job.InvalidJobException;
import dev.joist.job.RunFailedException;
import dev.joist.pipeline.FlinkRestarts;
import dev.joist.pipeline.Runners;
import dev.joist.pipeline.SparkSlots;
import dev.joist.runner.Preloader;
import dev.joist.storage.Location;
import dev.joist.storage.LocationResolver;
import dev.joist.storage.ScratchFolders;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.io.OutputStream;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;

/** Turns a runner's defaults, from {@code runner-profiles/}, and the user's options into Beam's. */
final class RunnerProfile implements AutoCloseable {
  private static final String EMBEDDED = "embedded.";

  private final ScratchFolders scratchFolders = new ScratchFolders();
  private final Request request;
  private final Launcher launcher;
  private Runnable stopEngine = () -> {};

  /**
   * The profile of a request's runner.
   *
   * @param launcher what started this JVM
   */
  RunnerProfile(Request request, Launcher launcher) {
    this.request = request;
    this.launcher = launcher;
  }

  PipelineOptions options() {
    String runner = request.commandOptions().runner();
    if (runner.equals(CommandOptions.LOCAL)) {
      Preloader.loadSdk();
      return Runners.localOptions();
    }
    Preloader.await();
    Map<String, String> profile = Resources.properties("runner-profiles/" + runner + ".properties");
    checkPresent(runner, profile.getOrDefault("option.runner", ""));
    Map<String, String> given = new LinkedHashMap<>();
    request
        .commandOptions()
        .beamOptions()
        .forEach(option -> given.merge(option.split("=", 2)[0], option, (earlier, later) -> later));
    try {
      Map<String, String> all =
          defaults(profile, launcher == Launcher.JOIST && !namesCluster(given));
      all.putAll(given);
      PipelineOptions options =
          PipelineOptionsFactory.fromArgs(all.values().toArray(String[]::new)).create();
      if (runner.equals("spark")) {
        stopEngine = SparkSlots.connectIfNeeded(options);
      } else if (runner.equals("flink")) {
        FlinkRestarts.allow();
      }
      return options;
    } catch (InterruptedException interrupt) {
      Thread.currentThread().interrupt();
      throw new RunFailedException(
          "The run was interrupted, and nothing was published.", interrupt);
    } catch (IllegalArgumentException wrong) {
      throw new InvalidJobException("Beam refuses an option after --: " + wrong.getMessage());
    } catch (IOException failure) {
      throw new RunFailedException(
          "Cannot make scratch files for " + runner + ": " + failure, failure);
    }
  }

  private static void checkPresent(String runner, String type) {
    if (RunnerProfile.class.getResource("/" + type.replace('.', '/') + ".class") == null) {
      throw new InvalidJobException(
          "This build has no %s runner. Use the one from mvn -P%s-runner package, or ./joist in a checkout."
              .formatted(runner, runner));
    }
  }

  private static boolean namesCluster(Map<String, String> given) {
    String spark = given.getOrDefault("--sparkMaster", "=local").replaceFirst(".*?=", "");
    String flink = given.getOrDefault("--flinkMaster", "=[local]").replaceFirst(".*?=", "");
    return !System.getProperty("spark.master", spark).matches("local(\\[.*)?")
        || !flink.startsWith("[");
  }

  /**
   * Sets the profile's system properties and Flink settings, and returns its options by their flag.
   */
  private Map<String, String> defaults(Map<String, String> profile, boolean embedded)
      throws IOException {
    Map<String, String> options = new LinkedHashMap<>();
    StringBuilder flinkSettings = new StringBuilder();
    for (Map.Entry<String, String> entry : profile.entrySet()) {
      if (entry.getKey().startsWith(EMBEDDED) && !embedded) {
        continue;
      }
      String[] kindAndName = entry.getKey().replace(EMBEDDED, "").split("\\.", 2);
      String name = kindAndName[1];
      String value =
          entry.getValue().replace("{threads}", Integer.toString(Runners.localParallelism()));
      value = value.contains("{scratch}") ? value.replace("{scratch}", scratch().path()) : value;
      switch (kindAndName[0]) {
        case "option", "optional" -> {
          if (kindAndName[0].equals("option") || isOption(name)) {
            options.put("--" + name, "--" + name + "=" + value);
          }
        }
        case "system" -> System.getProperties().putIfAbsent(name, value);
        case "flink" -> flinkSettings.append(name + ": '" + value.replace("'", "''") + "'\n");
        default -> throw new IllegalStateException("Unknown kind of default: " + entry.getKey());
      }
    }
    if (!flinkSettings.isEmpty()) {
      try (OutputStream out = scratch().child("config.yaml").create()) {
        out.write(flinkSettings.toString().getBytes(UTF_8));
      }
    }
    return options;
  }

  private static boolean isOption(String name) {
    return PipelineOptionsFactory.getRegisteredOptions().stream()
        .flatMap(type -> Stream.of(type.getMethods()))
        .anyMatch(method -> method.getName().equalsIgnoreCase("set" + name));
  }

  /** An embedded engine's own files need a local disk, wherever the job's scratch files go. */
  private Location scratch() throws IOException {
    String given = request.job().tempDir();
    boolean usable =
        given != null
            && !LocationResolver.isUri(given)
            && LocationResolver.local(given).kind() == Storage.Kind.DIRECTORY;
    return scratchFolders
        .in(
            LocationResolver.local(
                usable ? requireNonNull(given) : System.getProperty("java.io.tmpdir")))
        .folder();
  }

  @Override
  public void close() {
    try (scratchFolders) {
      stopEngine.run();
    }
  }
}
