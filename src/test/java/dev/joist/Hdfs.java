package dev.joist;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.crypto.key.KeyProvider;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.MiniDFSCluster;

/** A real HDFS of one data node, on loopback. Paths are taken literally. */
final class Hdfs implements AutoCloseable {
  private final MiniDFSCluster cluster;
  private final FileSystem files;

  Hdfs(java.nio.file.Path disk, Configuration settings) throws IOException {
    // The data node logs its own shutdown as an error.
    System.setProperty("org.slf4j.simpleLogger.log.org.apache.hadoop.hdfs.server.datanode", "off");

    settings.setInt("dfs.replication", 1);
    cluster = new MiniDFSCluster.Builder(settings, disk.toFile()).build();
    cluster.waitActive();
    files = cluster.getFileSystem();
  }

  void createEncryptionZone(String path) throws Exception {
    KeyProvider keys = cluster.getNamesystem().getProvider();
    keys.createKey("key", new KeyProvider.Options(files.getConf()));
    keys.flush();
    files.mkdirs(new Path(path));
    cluster.getFileSystem().createEncryptionZone(new Path(path), "key");
  }

  String uri(String path) {
    return "hdfs://127.0.0.1:" + files.getUri().getPort() + path;
  }

  FileSystem files() {
    return files;
  }

  /** Writes a file, and gives its URI. */
  String write(String path, String text) throws IOException {
    return write(path, text.getBytes(UTF_8));
  }

  String write(String path, byte[] bytes) throws IOException {
    try (OutputStream out = files.create(new Path(path))) {
      out.write(bytes);
    }
    return uri(path);
  }

  String read(String path) throws IOException {
    try (InputStream in = files.open(new Path(path))) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  /** The names in a directory, hidden ones too. */
  List<String> list(String directory) throws IOException {
    return List.of(files.listStatus(new Path(directory))).stream()
        .map(entry -> entry.getPath().getName())
        .sorted()
        .toList();
  }

  /** The lines of all parts in a directory, sorted. */
  List<String> partLines(String directory) throws IOException {
    List<String> lines = new ArrayList<>();
    for (FileStatus part : files.globStatus(new Path(directory, "part-*"))) {
      lines.addAll(read(part.getPath().toUri().getPath()).lines().toList());
    }
    return lines.stream().sorted().toList();
  }

  String permissions(String path) throws IOException {
    return files.getFileStatus(new Path(path)).getPermission().toString();
  }

  void stopNameNode() {
    cluster.shutdownNameNodes();
  }

  void restartNameNode() throws IOException {
    cluster.restartNameNode(true);
  }

  @Override
  public void close() {
    cluster.shutdown();
  }
}
