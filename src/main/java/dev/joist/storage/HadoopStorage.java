package dev.joist.storage;

import dev.joist.job.InvalidJobException;
import java.io.Closeable;
import java.io.FileNotFoundException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.SocketException;
import java.net.URI;
import java.nio.channels.Channels;
import java.nio.channels.WritableByteChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.output.ProxyOutputStream;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.protocol.HdfsFileStatus;
import org.apache.hadoop.net.ConnectTimeoutException;
import org.apache.hadoop.security.AccessControlException;
import org.jspecify.annotations.Nullable;

/**
 * One HDFS. It carries its settings, so workers need no configuration of their own.
 *
 * @param authority the name node or name service
 * @param settings what the site's configuration files say to a client, without their secrets
 */
record HadoopStorage(String authority, Map<String, String> settings) implements FileStore {

  private static final int COPY_BUFFER_BYTES = 128 << 10;

  /** The file system of a URI's authority; an empty one means the default file system. */
  static HadoopStorage of(String authority, PipelineOptions options) {
    Map<String, String> settings = HadoopSettings.of(options);
    URI fallback = FileSystem.getDefaultUri(HadoopSettings.configuration(settings));
    boolean hasDefault = "hdfs".equals(fallback.getScheme()) && fallback.getAuthority() != null;
    if (authority.isEmpty() && !hasDefault) {
      throw new InvalidJobException(
          "An hdfs: path names no host, and no default is configured. Write hdfs://HOST:PORT/PATH,"
              + " or set HADOOP_CONF_DIR.");
    }
    return new HadoopStorage(authority.isEmpty() ? fallback.getAuthority() : authority, settings);
  }

  private interface Operation<T> {
    T on(DistributedFileSystem client, Path path) throws IOException;
  }

  private interface Action {
    void on(DistributedFileSystem client, Path path) throws IOException;
  }

  /** Runs an operation, and turns Hadoop's exceptions into those of a local disk. */
  private <T> T call(String path, Operation<T> operation) throws IOException {
    try (HadoopClients.Lease lease = HadoopClients.lease(this)) {
      return operation.on(lease.client(), at(path));
    } catch (SocketException | ConnectTimeoutException lost) {
      throw unreachable(lost);
    } catch (org.apache.hadoop.fs.FileAlreadyExistsException taken) {
      throw new FileAlreadyExistsException(prefix() + path);
    } catch (IOException failure) {
      checkLoggedIn(failure);
      if (!(failure instanceof AccessControlException)) {
        throw failure;
      }
      // HDFS reports a path below a file as forbidden, to all but its superuser.
      throw firstLine(failure).contains("is not a directory")
          ? new FileNotFoundException(failure.getMessage())
          : new AccessDeniedException(prefix() + path, null, firstLine(failure));
    }
  }

  private void run(String path, Action action) throws IOException {
    call(
        path,
        (client, at) -> {
          action.on(client, at);
          return at;
        });
  }

  private void checkLoggedIn(IOException failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof AccessControlException && firstLine(cause).contains("KERBEROS")) {
        throw new InvalidJobException(
            ("%s needs a Kerberos login (%s). Log in, as with kinit, and set HADOOP_CONF_DIR to the"
                    + " site's configuration.")
                .formatted(prefix(), firstLine(cause)));
      }
    }
  }

  private static String firstLine(Throwable failure) {
    return String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
  }

  /** An open file, and the lease that keeps its client open. */
  private record Leased<T extends Closeable>(T file, Closeable lease) implements Closeable {
    @Override
    public void close() throws IOException {
      try (lease) {
        file.close();
      }
    }
  }

  private <T extends Closeable> Leased<T> lease(String path, Operation<T> open) throws IOException {
    return call(path, (client, at) -> new Leased<>(open.on(client, at), HadoopClients.lease(this)));
  }

  IOException unreachable(Exception cause) {
    return new IOException("Cannot reach " + prefix(), cause);
  }

  private Path at(String path) {
    return new Path("hdfs", authority, path);
  }

  @Override
  public String prefix() {
    return "hdfs://" + authority;
  }

  @Override
  public String address() throws IOException {
    return call("/", (client, root) -> client.getCanonicalServiceName());
  }

  @Override
  public Status status(String path) throws IOException {
    try {
      FileStatus found = call(path, FileSystem::getFileStatus);
      long id = found instanceof HdfsFileStatus known ? known.getFileId() : 0;
      return new Status(
          found.isDirectory() ? Kind.DIRECTORY : Kind.FILE,
          found.getLen(),
          id + " " + found.getModificationTime(),
          found.getModificationTime());
    } catch (FileNotFoundException absent) {
      return Status.NOTHING;
    }
  }

  /**
   * Identifies a file by its inode id and modification time, since another cluster may use the same
   * id. A file in a snapshot shares both with the live file, so it is identified by its path.
   */
  @Override
  public String fileId(String path) throws IOException {
    return path.contains("/.snapshot/") ? prefix() + path : status(path).version();
  }

  @Override
  public @Nullable String whyIrreplaceable(String path) throws IOException {
    boolean zoneRoot =
        call(
            path,
            (client, at) ->
                client.getFileStatus(at).isEncrypted()
                    && client.getEZForPath(at).getPath().equals(path));
    return zoneRoot ? "the root of an encryption zone" : null;
  }

  @Override
  public boolean isBeingWritten(String path) throws IOException {
    return !call(path, DistributedFileSystem::isFileClosed);
  }

  @Override
  public String canonical(String path) {
    return at(path).toUri().getPath();
  }

  @Override
  public List<String> list(String directory) throws IOException {
    FileStatus[] entries = call(directory, (client, at) -> client.listStatus(at));
    return Arrays.stream(entries).map(entry -> entry.getPath().getName()).toList();
  }

  @Override
  public InputStream open(String path, long offset) throws IOException {
    Leased<FSDataInputStream> leased = lease(path, FileSystem::open);
    try {
      leased.file().seek(offset);
    } catch (IOException failure) {
      leased.close();
      throw failure;
    }
    return new FilterInputStream(leased.file()) {
      @Override
      public void close() throws IOException {
        leased.close();
      }
    };
  }

  @Override
  public Positioned openPositioned(String path) throws IOException {
    Leased<FSDataInputStream> in = lease(path, FileSystem::open);
    return new Positioned() {
      @Override
      public void readFully(long position, byte[] into, int offset, int length) throws IOException {
        in.file().readFully(position, into, offset, length);
      }

      @Override
      public void close() throws IOException {
        in.close();
      }
    };
  }

  @Override
  public void copy(String path, WritableByteChannel to) throws IOException {
    try (InputStream in = open(path, 0)) {
      IOUtils.copy(in, Channels.newOutputStream(to), COPY_BUFFER_BYTES);
    }
  }

  @Override
  public WritableByteChannel create(String path) throws IOException {
    // Not recursive, so a task that outlives its run cannot bring the scratch folder back.
    Leased<OutputStream> leased =
        lease(
            path,
            (client, at) ->
                client.createFile(at).overwrite(false).permission(new FsPermission("600")).build());
    return Channels.newChannel(
        new ProxyOutputStream(leased.file()) {
          @Override
          public void close() throws IOException {
            leased.close();
          }
        });
  }

  @Override
  public void createDirectory(String path, Access access) throws IOException {
    call(
        path,
        (client, at) ->
            client.mkdir(at, new FsPermission(access == Access.OWNER_ONLY ? "700" : "777")));
  }

  @Override
  public void share(List<String> paths, String model) throws IOException {
    boolean replacing = status(model).kind() != Kind.NOTHING;
    List<Path> all = paths.stream().map(this::at).toList();
    run(
        model,
        (client, at) -> {
          if (replacing) {
            HadoopPermissions.copy(client, client.getFileStatus(at), all);
          } else {
            FsPermission umask = FsPermission.getUMask(client.getConf());
            for (Path path : all) {
              client.setPermission(path, FsPermission.getFileDefault().applyUMask(umask));
            }
          }
        });
  }

  @Override
  public void force(String path) {
    // Nothing to do: a closed file is replicated, and the name node syncs its own journal.
  }

  @Override
  public void rename(String from, String to, IfExists ifExists) throws IOException {
    Options.Rename option =
        ifExists == IfExists.REPLACE ? Options.Rename.OVERWRITE : Options.Rename.NONE;
    run(to, (client, target) -> client.rename(at(from), target, option));
  }

  @Override
  public void delete(String path) throws IOException {
    run(path, (client, at) -> client.delete(at, true));
  }

  /**
   * Claims a file by keeping it open. The name node closes a file whose writer has died, after
   * twenty minutes by default.
   */
  @Override
  public Closeable claim(String path) throws IOException {
    return create(path);
  }

  @Override
  public boolean isAbandoned(String path) throws IOException {
    return !isBeingWritten(path);
  }
}
