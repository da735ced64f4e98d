package dev.joist.storage;

import dev.joist.job.InvalidJobException;
import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/**
 * The clients of one HDFS in this JVM, which are closed with the last lease on them. The driver
 * holds a lease for its whole run. A worker is never told that a run has ended, so it holds one for
 * each operation and each open file.
 */
final class HadoopClients {
  private static final String AUTHENTICATION = "hadoop.security.authentication";
  private static final String IMPLEMENTATION = "fs.hdfs.impl";
  private static final Map<HadoopStorage, HadoopClients> LEASED = new HashMap<>();

  /**
   * The configuration that was read last. It is cached because reading one takes longer than making
   * a client.
   */
  private static Map.@Nullable Entry<HadoopStorage, Configuration> lastRead;

  private final HadoopStorage storage;

  /** One client for each user, since a client acts as the user who created it. */
  private final Map<UserGroupInformation, DistributedFileSystem> byUser = new HashMap<>();

  private int leases;

  /** Keeps the clients open. It may be closed more than once. */
  final class Lease implements Closeable {
    private boolean closed;

    DistributedFileSystem client() throws IOException {
      return ofCurrentUser();
    }

    @Override
    public void close() throws IOException {
      synchronized (LEASED) {
        boolean last = !closed && --leases == 0;
        closed = true;
        if (!last) {
          return;
        }
        LEASED.remove(storage);
      }
      IOUtils.close(byUser.values().toArray(Closeable[]::new));
    }
  }

  private HadoopClients(HadoopStorage storage) {
    this.storage = storage;
  }

  static Lease lease(HadoopStorage storage) {
    synchronized (LEASED) {
      HadoopClients clients = LEASED.computeIfAbsent(storage, HadoopClients::new);
      clients.leases++;
      return clients.new Lease();
    }
  }

  private synchronized DistributedFileSystem ofCurrentUser() throws IOException {
    // This is checked on every call, because an embedded Spark turns security off as it starts.
    if (LocationResolver.mayConfigureHadoopSecurity()
        && "kerberos".equalsIgnoreCase(storage.settings().getOrDefault(AUTHENTICATION, "").strip())
        && !UserGroupInformation.isSecurityEnabled()) {
      UserGroupInformation.setConfiguration(configuration(storage));
    }
    UserGroupInformation user = UserGroupInformation.getCurrentUser();
    DistributedFileSystem client = byUser.get(user);
    if (client == null) {
      client = connect();
      byUser.put(user, client);
    }
    return client;
  }

  /**
   * Creates a client outside Hadoop's cache. The cache's shutdown hook would close the client
   * before the scratch folder is removed.
   */
  private DistributedFileSystem connect() throws IOException {
    Configuration configuration = configuration(storage);
    Class<?> type = configuration.getClass(IMPLEMENTATION, DistributedFileSystem.class);
    if (!DistributedFileSystem.class.isAssignableFrom(type)) {
      throw new InvalidJobException(
          ("%s is %s, which is no DistributedFileSystem. Use a Hadoop configuration without that"
                  + " setting, and the paths of the HDFS behind it.")
              .formatted(IMPLEMENTATION, type.getName()));
    }
    DistributedFileSystem client =
        (DistributedFileSystem) ReflectionUtils.newInstance(type, configuration);
    try {
      client.initialize(URI.create(storage.prefix()), configuration);
    } catch (IllegalArgumentException unknownHost) {
      throw storage.unreachable(unknownHost);
    }
    return client;
  }

  private static synchronized Configuration configuration(HadoopStorage storage) {
    if (lastRead == null || !lastRead.getKey().equals(storage)) {
      Configuration configuration = HadoopSettings.configuration(storage.settings());
      // Syncing before each read keeps a stale observer name node from hiding a file that another
      // task has just written.
      configuration.set(
          "dfs.client.failover.observer.auto-msync-period."
              + URI.create(storage.prefix()).getHost(),
          "0ms");
      lastRead = Map.entry(storage, configuration);
    }
    return new Configuration(lastRead.getValue());
  }
}
