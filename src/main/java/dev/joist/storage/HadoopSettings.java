package dev.joist.storage;

import static java.util.Objects.requireNonNullElse;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.beam.sdk.io.hdfs.HadoopFileSystemOptions;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.hadoop.conf.ConfigRedactor;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;

/**
 * Selects the settings of a site's Hadoop configuration that an HDFS client needs. Only these are
 * sent to the workers.
 */
final class HadoopSettings {
  private static final Pattern FOR_CLIENTS =
      Pattern.compile(
          "(dfs|ipc|net\\.topology|fs\\.(hdfs|permissions|viewfs)"
              + "|hadoop\\.(kerberos|rpc|security|socks|ssl))\\..*"
              + "|fs\\.defaultFS|fs\\.default\\.name|io\\.file\\.buffer\\.size");
  private static final Pattern SECRET = Pattern.compile("(?i)passw|secret|\\.(key|pass|token)$");

  /**
   * The original configurations of the options that are now restricted. Concurrent runs may share
   * one options object, so the runs are counted.
   */
  private static final IdentityHashMap<HadoopFileSystemOptions, Original> REPLACED =
      new IdentityHashMap<>();

  private record Original(List<Configuration> configurations, int runs) {}

  private HadoopSettings() {}

  /**
   * Returns the client settings, without secrets, from the configuration that Beam found through
   * HADOOP_CONF_DIR or that the caller set.
   */
  static Map<String, String> of(PipelineOptions options) {
    List<Configuration> found = options.as(HadoopFileSystemOptions.class).getHdfsConfiguration();
    Configuration site = new Configuration(false);
    for (Configuration configuration : requireNonNullElse(found, List.<Configuration>of())) {
      configuration.forEach(entry -> site.set(entry.getKey(), entry.getValue()));
    }
    ConfigRedactor sensitive = new ConfigRedactor(site);
    Map<String, String> settings = new TreeMap<>();
    for (Map.Entry<String, String> entry : site) {
      String key = entry.getKey();
      if (FOR_CLIENTS.matcher(key).matches()
          && !SECRET.matcher(key).find()
          && sensitive.redact(key, "").isEmpty()) {
        // Variables are expanded now, since they may refer to settings that are not copied.
        settings.put(key, site.get(key));
      }
    }
    return settings;
  }

  /** Returns Hadoop's defaults and the class path's settings, with these over them. */
  static Configuration configuration(Map<String, String> settings) {
    Configuration configuration = new Configuration();
    settings.forEach(configuration::set);
    return configuration;
  }

  /**
   * Reduces the options' Hadoop configuration to the client settings, and returns an action that
   * restores it. Beam would serialize the secrets too, and it refuses to start with two
   * configurations, or with one whose default file system is local.
   */
  static synchronized Runnable restrict(PipelineOptions options) {
    HadoopFileSystemOptions hadoop = options.as(HadoopFileSystemOptions.class);
    List<Configuration> found = hadoop.getHdfsConfiguration();
    if (found == null) {
      return () -> {};
    }
    Original original = REPLACED.getOrDefault(hadoop, new Original(found, 0));
    if (original.runs() == 0) {
      Configuration restricted = new Configuration(false);
      of(options).forEach(restricted::set);
      if (!"hdfs".equals(FileSystem.getDefaultUri(restricted).getScheme())) {
        restricted.set(FileSystem.FS_DEFAULT_NAME_KEY, "hdfs:///");
      }
      hadoop.setHdfsConfiguration(List.of(restricted));
    }
    REPLACED.put(hadoop, new Original(original.configurations(), original.runs() + 1));
    return () -> restore(hadoop);
  }

  private static synchronized void restore(HadoopFileSystemOptions hadoop) {
    REPLACED.computeIfPresent(
        hadoop,
        (options, original) -> {
          if (original.runs() > 1) {
            return new Original(original.configurations(), original.runs() - 1);
          }
          options.setHdfsConfiguration(original.configurations());
          return null;
        });
  }
}
