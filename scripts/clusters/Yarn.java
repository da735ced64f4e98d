import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.MiniYARNCluster;

/**
 * Runs YARN on loopback until it is killed, with its files under {@code test.build.data}.
 *
 * <p>Arguments: the URI of HDFS, and a folder for the clients' settings.
 */
final class Yarn {
  private Yarn() {}

  public static void main(String[] args) {
    Path clientSettings = Path.of(args[1]);
    try (MiniYARNCluster cluster = new MiniYARNCluster("yarn", 1, 1, 1)) {
      cluster.init(settings(args[0]));
      cluster.start();
      if (!cluster.waitForNodeManagersToConnect(60_000)) {
        throw new IllegalStateException("The node manager did not connect.");
      }
      write(cluster.getConfig(), clientSettings.resolve("core-site.xml"), "fs.defaultFS");
      write(
          cluster.getConfig(),
          clientSettings.resolve("yarn-site.xml"),
          YarnConfiguration.RM_ADDRESS,
          YarnConfiguration.RM_SCHEDULER_ADDRESS,
          YarnConfiguration.RM_WEBAPP_ADDRESS);
      System.out.println("Ready");
      Thread.currentThread().join();
    } catch (Exception | Error e) {
      // The threads of a half-started cluster would keep the process alive.
      e.printStackTrace();
      System.exit(1);
    }
  }

  private static Configuration settings(String hdfs) {
    Configuration conf = new YarnConfiguration();
    conf.set("fs.defaultFS", hdfs);
    conf.set("yarn.resourcemanager.hostname", "127.0.0.1");
    conf.set(YarnConfiguration.RM_BIND_HOST, "127.0.0.1");
    conf.set(YarnConfiguration.NM_BIND_HOST, "127.0.0.1");
    // The default scheduler needs a file of queues.
    conf.set(
        YarnConfiguration.RM_SCHEDULER,
        "org.apache.hadoop.yarn.server.resourcemanager.scheduler.fifo.FifoScheduler");
    conf.setInt(YarnConfiguration.RM_SCHEDULER_MINIMUM_ALLOCATION_MB, 128);
    // By default, a node whose disk is 90% full takes no work.
    conf.setFloat(YarnConfiguration.NM_MAX_PER_DISK_UTILIZATION_PERCENTAGE, 100);
    conf.set(YarnConfiguration.NM_ENV_WHITELIST, "JAVA_HOME,JAVA_TOOL_OPTIONS,SPARK_LOCAL_IP,PATH");
    return conf;
  }

  private static void write(Configuration from, Path file, String... keys) throws IOException {
    Configuration chosen = new Configuration(false);
    for (String key : keys) {
      chosen.set(key, from.get(key));
    }
    try (OutputStream out = Files.newOutputStream(file)) {
      chosen.writeXml(out);
    }
  }
}
